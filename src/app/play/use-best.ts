import { useEffect } from 'react'
import { GAMES } from '../../games/index.ts'
import type { GameKit } from '../../games/shared/kit.ts'
import { FORFEIT, type MatchView } from '../../match/view.ts'
import { withFeat } from '../profile/bests.ts'
import { profileStore, useProfile } from '../profile/use-profile.ts'

/** Keeps a finished match's result if it is a personal best, and says whether it is. */
export function useBest(kit: GameKit, view: MatchView): boolean {
  const { id: match, outcome, lineup } = view
  const game = view.game.id
  const counts = outcome && outcome.reason !== FORFEIT && lineup !== 'shared-device'
  const { category, value } = (counts ? kit.feat(view) : null) ?? {}
  useEffect(() => {
    const better = GAMES.find(({ id }) => id === game)?.better
    if (category === undefined || value === undefined || !better) return
    profileStore.update((profile) => withFeat(profile, { game, match, category, value }, better))
  }, [game, match, category, value])
  return useProfile().bests.some((best) => best.match === match)
}
