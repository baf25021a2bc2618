import type { BoardView } from '../../../match/view.ts'
import type { Motion } from './painter.ts'

/** How long a correction takes to move things from where they were drawn to where they are. */
const GLIDE_MS = 120

export interface FrameLoopOptions<State> {
  /** Returns whether it wants more frames once `progress` has reached 1. */
  readonly paint: (motion: Motion<State>, now: number) => boolean
  readonly reducedMotion: () => boolean
  readonly now: () => number
  /** Calls back at the next frame, and returns a function that cancels the call. */
  readonly nextFrame: (callback: () => void) => () => void
}

export interface FrameLoop<State> {
  show: (view: BoardView<State>) => void
  /** Asks for a frame. Requests made before it comes share it. */
  wake: () => void
  stop: () => void
}

function progressAt<State>(view: BoardView<State>, now: number): number {
  if (view.previous === null || !view.game.tickMs) return 1
  return Math.min(1, Math.max(0, (now - view.arrivedAt) / view.game.tickMs(view.previous)))
}

/** A predicted view that was corrected at the time `at`. `earlier` is a correction that was still fading then. */
interface Mistake<State> {
  readonly view: BoardView<State>
  readonly at: number
  readonly earlier: Mistake<State> | null
}

function recent<State>(mistake: Mistake<State> | null, now: number): Mistake<State> | null {
  return mistake && now - mistake.at < GLIDE_MS ? { ...mistake, earlier: recent(mistake.earlier, now) } : null
}

function motionAt<State>(view: BoardView<State>, mistake: Mistake<State> | null, now: number): Motion<State> {
  const corrected = mistake && {
    motion: motionAt(mistake.view, mistake.earlier, now),
    weight: 1 - (now - mistake.at) / GLIDE_MS,
  }
  return { view, progress: progressAt(view, now), ...(corrected && { corrected }) }
}

/** Paints the latest view for as long as something moves, then sleeps until it is woken. */
export function createFrameLoop<State>(options: FrameLoopOptions<State>): FrameLoop<State> {
  let view: BoardView<State> | null = null
  let mistake: Mistake<State> | null = null
  let cancelFrame: (() => void) | null = null
  let stopped = false

  function frame(): void {
    cancelFrame = null
    if (view === null) return
    const now = options.now()
    const still = options.reducedMotion()
    mistake = recent(mistake, now)
    const motion = still ? { view, progress: 1 } : motionAt(view, mistake, now)
    const wantsMore = options.paint(motion, now)
    if (!still && (wantsMore || motion.progress < 1 || mistake)) wake()
  }

  function wake(): void {
    if (!stopped) cancelFrame ??= options.nextFrame(frame)
  }

  return {
    wake,
    show(latest) {
      if (view && latest.previous !== null && latest.state !== view.state && latest.previous !== view.state) {
        const now = options.now()
        mistake = { view, at: now, earlier: recent(mistake, now) }
      }
      view = latest
      wake()
    },
    stop() {
      stopped = true
      cancelFrame?.()
    },
  }
}
