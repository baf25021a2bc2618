import type { GameKit, GameListing, Score } from '../../games/kit/kit.ts'
import { FORFEIT, type MatchView } from '../../match/view.ts'
import type { Best, Profile } from './profile.ts'

/** What this device's own player achieved, once the rules have ended the match. */
export function finalScoreIn(kit: GameKit, view: MatchView): Score | null {
  const counts = view.outcome && view.outcome.reason !== FORFEIT && view.lineup !== 'shared-device'
  return counts ? kit.finalScore(view) : null
}

/** Keeps the better of the score and the best of its category, which becomes the game's most recent. */
export function withScore(profile: Profile, score: Best, better: GameListing['better']): Profile {
  const held = profile.bests.find(({ game, category }) => game === score.game && category === score.category)
  const beats = !held || (better === 'higher' ? score.value > held.value : score.value < held.value)
  return { ...profile, bests: [beats ? score : held, ...profile.bests.filter((best) => best !== held)] }
}

/** The best in the category of this game that was played last. */
export function bestOf(profile: Profile, game: string): Best | undefined {
  return profile.bests.find((best) => best.game === game)
}
