import { useSyncExternalStore } from 'react'
import { paths } from '../navigation.tsx'
import { useProfile } from '../profile/profile-store.ts'
import { localStorageItem } from '../storage/local-storage.ts'
import { openSavedMatches, unfinishedGames } from './saved-matches.ts'

export const savedMatches = openSavedMatches(localStorageItem('tandem.solo'))
addEventListener('storage', savedMatches.refresh)

/** From each game with a solo match in progress to that match's address, the one played last first. */
export function useUnfinished(): ReadonlyMap<string, string> {
  const saved = useSyncExternalStore(savedMatches.subscribe, savedMatches.get)
  const profile = useProfile()
  const addressOf = (game: string): string =>
    game === profile.soloGame ? paths.oldSoloMatch : paths.soloMatch(game)
  return new Map(unfinishedGames(saved, profile).map((game) => [game, addressOf(game)]))
}
