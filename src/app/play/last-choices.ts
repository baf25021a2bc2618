// What the player last chose when setting up each game, alone or in a room.
import * as v from 'valibot'
import type { GameKit, PickerProps } from '../../games/kit/kit.ts'
import { localStorageItem, openPersisted, validItems, type StorageItem } from '../storage/local-storage.ts'

export const Options = v.record(v.string(), v.union([v.string(), v.number(), v.boolean()]))

/** A game's fields may have changed since, so its options go through `validOptions` before use. */
const Chosen = v.object({
  game: v.string(),
  options: v.fallback(Options, {}),
  lineup: v.fallback(v.nullable(v.string()), null),
})
type Chosen = v.InferOutput<typeof Chosen>

const Stored = v.object({ format: v.literal(1), games: validItems(Chosen) })

interface LastChoices {
  of: (game: string) => Chosen
  remember: (game: string, change: Partial<Omit<Chosen, 'game'>>) => void
}

export function openLastChoices(item: StorageItem): LastChoices {
  const store = openPersisted(item, Stored, { format: 1, games: [] })
  const find = (games: readonly Chosen[], game: string): Chosen =>
    games.find((chosen) => chosen.game === game) ?? { game, options: {}, lineup: null }
  return {
    of(game) {
      store.refresh()
      return find(store.get().games, game)
    },
    remember(game, change) {
      store.update(({ format, games }) => ({
        format,
        games: [{ ...find(games, game), ...change }, ...games.filter((other) => other.game !== game)],
      }))
    },
  }
}

export const lastChoices = openLastChoices(localStorageItem('tandem.choices'))

/** A value for each field: the one wanted if it is on offer, and otherwise the default. None needs an attachment. */
export function validOptions(
  { optionFields, pickerValues = {} }: Pick<GameKit, 'optionFields' | 'pickerValues'>,
  wanted: PickerProps['options'],
): PickerProps['options'] {
  return Object.fromEntries([
    ...optionFields.map(({ key, choices, initial }) => {
      const chosen = choices.find(({ value }) => value === wanted[key])
      return [key, chosen?.value ?? initial] as const
    }),
    ...Object.entries(pickerValues).flatMap(([key, values]) =>
      values.filter((value) => value === wanted[key]).map((value) => [key, value] as const),
    ),
  ])
}
