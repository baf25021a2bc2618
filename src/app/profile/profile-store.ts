import { useEffect, useSyncExternalStore } from 'react'
import { GAMES } from '../../games/index.ts'
import type { GameKit } from '../../games/kit/kit.ts'
import type { MatchView } from '../../match/view.ts'
import type { Pairing } from '../../pairing/invite/exchange.ts'
import { localStorageItem } from '../storage/local-storage.ts'
import { finalScoreIn, openProfileStore, withScore, type Profile } from './profile.ts'

export const profileStore = openProfileStore(localStorageItem('tandem.profile'))
addEventListener('storage', profileStore.refresh)

export function useProfile(): Profile {
  return useSyncExternalStore(profileStore.subscribe, profileStore.get)
}

/** The groups that pairing again would keep. A stranger's is not among them: it goes by a made-up id. */
export function knownPairings(): Pairing[] {
  const { partners, deviceId } = profileStore.get()
  return partners
    .filter(({ stranger }) => !stranger)
    .map(({ id, name, secret, ownId = deviceId }) => ({ secret, partner: { id, name }, ownId }))
}

/** Keeps a finished match's result if it is a personal best, and says whether it is. */
export function useBest(kit: GameKit, view: MatchView): boolean {
  const match = view.id
  const game = view.game.id
  const { category, value } = finalScoreIn(kit, view) ?? {}
  useEffect(() => {
    const better = GAMES.find(({ id }) => id === game)?.better
    if (category === undefined || value === undefined || !better) return
    profileStore.update((profile) => withScore(profile, { game, match, category, value }, better))
  }, [game, match, category, value])
  return useProfile().bests.some((best) => best.match === match)
}
