import * as v from 'valibot'
import type { Company } from '../match/company.ts'
import type { BySeat, Game, Heading, Playable } from '../match/game.ts'
import { openMatch } from '../match/open-match.ts'
import { MatchStore, STORE_NAME, type Board } from '../match/records/match-store.ts'
import type { MatchControls, MatchView } from '../match/view.ts'
import type { KeyValues } from '../store/types.ts'
import { SimulatedDevices, type SimulatedDevice } from './simulated-devices.ts'

/** `[tick, heading]` for every input that each seat has had applied. */
type Diary = { readonly tick: number; readonly ticks: number } & BySeat<
  readonly (readonly [number, number])[]
>

const Entries = v.array(v.tuple([v.number(), v.number()]))

/** A game that only writes down what it is given. Whoever steered more after `ticks` ticks wins. */
export const diaryGame: Game<Diary, Heading, { ticks: number }> = {
  id: 'diary',
  options: v.object({ ticks: v.number() }),
  input: v.picklist([1, 2, 3, 4]),
  setup: ({ options }) => ({ tick: 0, ticks: options.ticks, A: [], B: [] }),
  step: (state, inputs) => {
    const tick = state.tick + 1
    const noted = (headings: readonly Heading[]): [number, number][] =>
      headings.map((heading) => [tick, heading])
    return { ...state, tick, A: [...state.A, ...noted(inputs.A)], B: [...state.B, ...noted(inputs.B)] }
  },
  tickMs: () => 100,
  heading: (input) => input,
  scores: ({ A, B }) => ({ A: A.length, B: B.length }),
  outcome: ({ tick, ticks, A, B }) =>
    tick < ticks
      ? null
      : { winner: A.length === B.length ? null : A.length > B.length ? 'A' : 'B', reason: 'time' },
  encode: ({ tick, ticks, A, B }) => ({ grid: String(tick), rest: [ticks, A, B] }),
  decode: ({ grid, rest }) => {
    const [ticks, A, B] = v.parse(v.tuple([v.number(), Entries, Entries]), rest)
    return { tick: Number(grid), ticks, A, B }
  },
}

/** People who never change, the first of whom is this device's. Each is a list of devices, and has the first's id. */
export function companyOf(...people: readonly (readonly [string, ...string[]])[]): Company {
  const players = people.map((devices) => ({ id: devices[0], devices }))
  return { person: players[0]?.id ?? '', people: () => players, subscribe: () => () => {} }
}

export interface Player extends SimulatedDevice {
  readonly controls: MatchControls
  readonly store: KeyValues
  /** Every view that it has shown. */
  readonly shown: MatchView[]
  /** The board in the shared store at each of those moments. */
  readonly published: Board[]
  readonly view: () => MatchView | null
}

/** Devices with a match on screen, on a simulated network. */
export class Players extends SimulatedDevices {
  readonly #games: readonly Playable[]

  constructor(games: readonly Playable[] = [{ game: diaryGame }]) {
    super()
    this.#games = games
  }

  async sit(
    name: string,
    partner: string | Company | null,
    options?: Parameters<SimulatedDevices['open']>[1],
  ): Promise<Player> {
    const device = await this.open(name, { bare: true, ...options })
    const controls = await openMatch({
      group: device.group,
      company: typeof partner === 'string' ? companyOf([device.id], [`device-${partner}`]) : partner,
      loadGame: (id) => {
        const game = this.#games.find((known) => known.game.id === id)
        return game ? Promise.resolve(game) : Promise.reject(new Error(`There is no game called ${id}`))
      },
    })
    const store = await device.group.openStore(STORE_NAME)
    const shown: MatchView[] = []
    const published: Board[] = []
    controls.subscribe(() => {
      const view = controls.view()
      const board = view && new MatchStore(store, view.id).board()
      if (view) shown.push(view)
      if (board) published.push(board)
    })
    controls.setShown(true)
    return { ...device, controls, shown, published, view: controls.view, store }
  }
}
