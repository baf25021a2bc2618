// Each game keeps its solo match in a group of its own. Release 1 had one group for all, and a match that it left
// there is played on in place. This is the index of both, so that the home screen need not open any store.
import * as v from 'valibot'
import type { Profile } from '../profile/profile.ts'
import { openPersisted, validItems, type Persisted, type StorageItem } from '../storage/local-storage.ts'

// It is not in the profile, from which a tab of release 1 would drop the fields that it does not know.
const SavedMatches = v.object({
  format: v.literal(1),
  /** The games whose own match is in progress, the one played last first. */
  unfinished: validItems(v.string()),
  /** The game whose own match was shown last. Null if that was release 1's match, or none. */
  last: v.fallback(v.nullable(v.string()), null),
})
export type SavedMatches = v.InferOutput<typeof SavedMatches>

type OldMatch = Pick<Profile, 'soloGame'>

export function openSavedMatches(item: StorageItem): Persisted<SavedMatches> {
  return openPersisted(item, SavedMatches, { format: 1, unfinished: [], last: null })
}

/** Notes that a game's own match is on the screen. */
export function withShown(saved: SavedMatches, game: string, inProgress: boolean): SavedMatches {
  const others = saved.unfinished.filter((other) => other !== game)
  return { ...saved, last: game, unfinished: inProgress ? [game, ...others] : others }
}

export function unfinishedGames({ unfinished }: SavedMatches, { soloGame }: OldMatch): string[] {
  return [...new Set(soloGame === null ? unfinished : [...unfinished, soloGame])]
}

/** The game whose own match the address `#/solo` stands for, or null while it stands for release 1's. */
export function gameAtOldAddress({ last }: SavedMatches, { soloGame }: OldMatch): string | null {
  return soloGame === null ? last : null
}
