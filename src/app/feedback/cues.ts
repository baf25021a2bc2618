import { cueIf, type Cue, type GameKit } from '../../games/kit/kit.ts'
import { ABANDONED, type BoardView, type MatchView } from '../../match/view.ts'
import type { Sound } from './sounds.ts'

type Kit = Pick<GameKit, 'cues' | 'describeSeat'>

/** What there is to hear between two successive views. */
function cuesBetween(kit: Kit, last: MatchView, next: MatchView): Cue<Sound>[] {
  const [before, after] = [last.board, next.board]
  const counts = after.phase === 'countdown' && next.session.countdown !== last.session.countdown
  if (after.id !== before.id) return cueIf(after.phase === 'countdown', 'count')
  if (after.phase === 'over') return before.phase === 'over' || isBehind(last) ? [] : resultCues(after)
  // A board that changes in a pause is catching up, or dropping what it had drawn ahead.
  const inPlay = before.phase !== 'paused' && after.phase === 'playing'
  // A pause that ends with a bot standing in has brought nobody back.
  const moreBots = next.session.bots.length - last.session.bots.length
  return [
    ...cueIf(counts, 'count'),
    ...cueIf(before.phase === 'countdown' && after.phase === 'playing', 'go'),
    ...cueIf(!isCutOff(last) && isCutOff(next), 'link-lost'),
    ...cueIf(moreBots < 0 || (moreBots === 0 && isCutOff(last) && !isCutOff(next)), 'link-back'),
    ...(inPlay ? [...scoreCues(kit, before, after), ...(kit.cues?.(before, after) ?? [])] : []),
  ]
}

function isCutOff({ session }: MatchView): boolean {
  return session.pauseCause === 'partner-unreachable'
}

/** Such a device learns late what has happened, and plays no sound for it. */
function isBehind(view: MatchView): boolean {
  return isCutOff(view) || view.session.pauseCause === 'catching-up'
}

function resultCues({ outcome, lineup, seat }: BoardView): Cue<Sound>[] {
  if (!outcome || outcome.reason === ABANDONED) return []
  if (outcome.winner)
    return [{ sound: !seat || outcome.winner === seat || lineup === 'shared-device' ? 'win' : 'loss' }]
  const place = (seat && outcome.places?.[seat]) ?? 1
  return [{ sound: lineup === 'alone' || place > 1 ? 'loss' : 'draw' }]
}

/** Points are heard where they are shown, and as they are drawn rather than when the host confirms them. */
function scoreCues(kit: Kit, before: BoardView, after: BoardView): Cue<Sound>[] {
  const { game, state, lineup, seat, seats } = after
  if (kit.describeSeat || !seat) return []
  const [was, now] = [game.scores(before.state), game.scores(state)]
  return (lineup === 'shared-device' ? seats : [seat]).flatMap((own) =>
    cueIf((now[own] ?? 0) > (was[own] ?? 0), 'score', `${own} ${now[own]}`),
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
    if (view.board.id !== last?.board.id) heard.clear()
    const cues = last ? cuesBetween(kit, last, view) : []
    last = view
    return [...new Set(cues.filter(isNew).map(({ sound }) => sound))]
  }
}
