import { useEffect, useMemo, useState } from 'react'
import type { BoardView } from '../../../match/view.ts'
import { replayOf } from '../rules/moves.ts'
import { isWhole, TICK_MS, type HideState } from '../rules/state.ts'

const REPLAY_TICK_MS = TICK_MS / 2
/** Long enough to see how the match ended. */
const AUTOPLAY_AFTER_MS = 1600

export interface Replay {
  /** The view to draw: the match's own, or a moment of the replay. */
  readonly shown: BoardView<HideState>
  readonly playing: boolean
  readonly toggle: () => void
}

/** Plays a finished match once by itself, unless motion is reduced, and again on request. */
export function useReplay(view: BoardView<HideState>): Replay {
  const { state, game, phase } = view
  const states = useMemo(() => (phase === 'over' && isWhole(state) ? replayOf(state) : []), [state, phase])
  /** Undefined until the first showing, and null after one. */
  const [moment, setMoment] = useState<{ readonly tick: number; readonly at: number } | null>()

  useEffect(() => {
    if (states.length === 0 || moment === null) return undefined
    if (!moment && matchMedia('(prefers-reduced-motion: reduce)').matches) return undefined
    const tick = moment ? moment.tick + 1 : 0
    const timer = setTimeout(
      () => setMoment(tick < states.length ? { tick, at: performance.now() } : null),
      moment ? REPLAY_TICK_MS : AUTOPLAY_AFTER_MS,
    )
    return () => clearTimeout(timer)
  }, [states, moment])

  const toggle = (): void => setMoment(moment ? null : { tick: 0, at: performance.now() })
  if (!moment) return { shown: view, playing: false, toggle }
  const shown = {
    ...view,
    game: { ...game, tickMs: () => REPLAY_TICK_MS },
    state: states[moment.tick] ?? state,
    previous: states[moment.tick - 1] ?? null,
    arrivedAt: moment.at,
  }
  return { shown, playing: true, toggle }
}
