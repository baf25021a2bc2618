import { otherSeat } from '../../match/game.ts'
import type { MatchView } from '../../match/view.ts'
import { cueIf, type Cue } from '../kit/kit.ts'
import type { HideState } from './state.ts'

type View = Pick<MatchView<HideState>, 'state' | 'seat'>

/** A view holds only what its seat may know, so no sound can give an unseen rival away. */
export function hideCues({ state: before }: View, { state, seat }: View): Cue[] {
  const [was, own] = [before.players[seat], state.players[seat]]
  if (!was || !own) return []
  const rival = otherSeat(seat)
  return [
    ...cueIf(own.stock < was.stock, 'place', own.stock),
    // The tick at which a stun ends is the same in every view of it.
    ...cueIf(own.stun > was.stun, 'hit', state.tick + own.stun),
    ...cueIf(state.players[rival] !== null && before.players[rival] === null, 'alert'),
  ]
}
