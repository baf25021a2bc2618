import { useEffect, useSyncExternalStore } from 'react'
import { GAMES } from '../../games/index.ts'
import type { GameKit } from '../../games/kit/kit.ts'
import type { MatchView } from '../../match/view.ts'
import { openRecords, refreshRecords } from '../rooms/records.ts'
import { localStorageArea } from '../storage/local-storage.ts'
import { finalScoreIn, withScore, type Profile } from './profile.ts'

export const records = openRecords(localStorageArea)
export const profileStore = records.profile
addEventListener('storage', () => refreshRecords(records))

export function useProfile(): Profile {
  return useSyncExternalStore(profileStore.subscribe, profileStore.get)
}

/** Keeps a finished match's result if it is a personal best, and says whether it is. */
export function useBest(kit: GameKit, view: MatchView): boolean {
  const match = view.board.id
  const game = view.board.game.id
  const { category, value } = finalScoreIn(kit, view) ?? {}
  useEffect(() => {
    const better = GAMES.find(({ id }) => id === game)?.better
    if (category === undefined || value === undefined || !better) return
    profileStore.update((profile) => withScore(profile, { game, match, category, value }, better))
  }, [game, match, category, value])
  return useProfile().bests.some((best) => best.match === match)
}
