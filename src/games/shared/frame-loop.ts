import type { MatchView } from '../../match/view.ts'

export interface FrameLoopOptions<State> {
  /** Returns whether it wants more frames once `progress` has reached 1. */
  readonly paint: (view: MatchView<State>, progress: number, now: number) => boolean
  readonly reducedMotion: () => boolean
  readonly now: () => number
  /** Calls back at the next frame, and returns a function that cancels the call. */
  readonly nextFrame: (callback: () => void) => () => void
}

export interface FrameLoop<State> {
  show: (view: MatchView<State>) => void
  /** Asks for a frame. Requests made before it comes share it. */
  wake: () => void
  stop: () => void
}

function progressAt<State>(view: MatchView<State>, now: number): number {
  if (view.previous === null || !view.game.tickMs) return 1
  return Math.min(1, Math.max(0, (now - view.arrivedAt) / view.game.tickMs(view.previous)))
}

/** Paints the latest view for as long as something moves, then sleeps until it is woken. */
export function createFrameLoop<State>(options: FrameLoopOptions<State>): FrameLoop<State> {
  let view: MatchView<State> | null = null
  let cancelFrame: (() => void) | null = null
  let stopped = false

  function frame(): void {
    cancelFrame = null
    if (view === null) return
    const now = options.now()
    const still = options.reducedMotion()
    const progress = still ? 1 : progressAt(view, now)
    const wantsMore = options.paint(view, progress, now)
    if (!still && (wantsMore || progress < 1)) wake()
  }

  function wake(): void {
    if (!stopped) cancelFrame ??= options.nextFrame(frame)
  }

  return {
    wake,
    show(latest) {
      view = latest
      wake()
    },
    stop() {
      stopped = true
      cancelFrame?.()
    },
  }
}
