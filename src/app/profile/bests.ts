import type { Feat, GameKit, GameListing } from '../../games/kit/kit.ts'
import { FORFEIT, type MatchView } from '../../match/view.ts'
import type { Best, Profile } from './profile.ts'

/** What this device's own player achieved, once the rules have ended the match. */
export function featIn(kit: GameKit, view: MatchView): Feat | null {
  const counts = view.outcome && view.outcome.reason !== FORFEIT && view.lineup !== 'shared-device'
  return counts ? kit.feat(view) : null
}

/** Keeps the better of the feat and the best of its category, which becomes the game's most recent. */
export function withFeat(profile: Profile, feat: Best, better: GameListing['better']): Profile {
  const held = profile.bests.find(({ game, category }) => game === feat.game && category === feat.category)
  const beats = !held || (better === 'higher' ? feat.value > held.value : feat.value < held.value)
  return { ...profile, bests: [beats ? feat : held, ...profile.bests.filter((best) => best !== held)] }
}

/** The best in the category of this game that was played last. */
export function bestOf(profile: Profile, game: string): Best | undefined {
  return profile.bests.find((best) => best.game === game)
}
