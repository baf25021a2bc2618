import { cueIf, type Cue, type GameKit } from '../../games/kit/kit.ts'
import { SEATS } from '../../match/game.ts'
import { ABANDONED, type MatchView } from '../../match/view.ts'
import type { Sound } from './sounds.ts'

type Kit = Pick<GameKit, 'cues' | 'describeSeat'>

/** What there is to hear between two successive views. */
function cuesBetween(kit: Kit, before: MatchView, after: MatchView): Cue<Sound>[] {
  const counts = after.phase === 'countdown' && after.countdown !== before.countdown
  if (after.id !== before.id) return cueIf(after.phase === 'countdown', 'count')
  if (after.phase === 'over') return before.phase === 'over' || isBehind(before) ? [] : resultCues(after)
  // A board that changes in a pause is catching up, or dropping what it had drawn ahead.
  const inPlay = before.phase !== 'paused' && after.phase === 'playing'
  return [
    ...cueIf(counts, 'count'),
    ...cueIf(before.phase === 'countdown' && after.phase === 'playing', 'go'),
    ...cueIf(!isCutOff(before) && isCutOff(after), 'link-lost'),
    ...cueIf(isCutOff(before) && !isCutOff(after), 'link-back'),
    ...(inPlay ? [...scoreCues(kit, before, after), ...(kit.cues?.(before, after) ?? [])] : []),
  ]
}

function isCutOff({ pauseCause }: MatchView): boolean {
  return pauseCause === 'partner-unreachable'
}

/** Such a device learns late what has happened, and plays no sound for it. */
function isBehind(view: MatchView): boolean {
  return isCutOff(view) || view.pauseCause === 'catching-up'
}

function resultCues({ outcome, lineup, seat }: MatchView): Cue<Sound>[] {
  if (!outcome || outcome.reason === ABANDONED) return []
  if (!outcome.winner) return [{ sound: lineup === 'alone' ? 'loss' : 'draw' }]
  return [{ sound: outcome.winner === seat || lineup === 'shared-device' ? 'win' : 'loss' }]
}

/** Points are heard where they are shown, and as they are drawn rather than when the host confirms them. */
function scoreCues(kit: Kit, before: MatchView, { game, state, lineup, seat }: MatchView): Cue<Sound>[] {
  if (kit.describeSeat) return []
  const [was, now] = [game.scores(before.state), game.scores(state)]
  return (lineup === 'shared-device' ? SEATS : [seat]).flatMap((own) =>
    cueIf(now[own] > was[own], 'score', `${own} ${now[own]}`),
  )
}

/** Takes every view in turn, and returns the sounds to play. The first view, as after a reload, is silent. */
export function createCueTracker(): (kit: Kit, view: MatchView) => Sound[] {
  let last: MatchView | undefined
  let linkWasLost = false
  const heard = new Set<string>()

  function isNew({ sound, event }: Cue<Sound>): boolean {
    linkWasLost ||= sound === 'link-lost'
    // A page opens with no link, so its first link is not one that came back.
    if (sound === 'link-back') return linkWasLost
    if (event === undefined) return true
    const key = `${sound} ${event}`
    if (heard.has(key)) return false
    heard.add(key)
    return true
  }

  return (kit, view) => {
    if (view.id !== last?.id) heard.clear()
    const cues = last ? cuesBetween(kit, last, view) : []
    last = view
    return [...new Set(cues.filter(isNew).map(({ sound }) => sound))]
  }
}
