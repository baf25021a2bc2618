import { createFrameLoop, type FrameLoop } from './frame-loop.ts'
import type { Frame, Motion, Painter, Size } from './painter.ts'
import { contextOf } from './sprites.ts'

/** A ratio of 3 has over twice the pixels to fill, for detail that does not show on a moving board. */
const MAX_PIXEL_RATIO = 2

export interface Resolution {
  /** Canvas pixels to a board unit. */
  readonly pixelsPerUnit: number
  /** Canvas pixels to a CSS pixel. */
  readonly ratio: number
}

/** The elements that show a board. */
export interface Surface<State> {
  /** The board's size in its own units. */
  readonly size: Size
  /** Comes before the first frame. It may clear the picture, since a frame always follows at once. */
  resize(resolution: Resolution): void
  /** Returns whether it wants more frames once `progress` has reached 1. */
  draw(frame: Frame<State>): boolean
  /** Takes away the elements that it added. */
  remove(): void
}

/** Has a painter draw the whole of `canvas` in every frame. */
export function paintedSurface<State>(canvas: HTMLCanvasElement, painter: Painter<State>): Surface<State> {
  const { size } = painter
  const context = contextOf(canvas)
  // It lies under the canvas as an element of its own, so that no frame has to copy it.
  const backdrop = document.createElement('canvas')
  backdrop.ariaHidden = 'true'
  canvas.before(backdrop)
  let scale = 0
  return {
    size,
    resize({ pixelsPerUnit, ratio }) {
      scale = pixelsPerUnit
      canvas.width = backdrop.width = Math.round(size.width * scale)
      canvas.height = backdrop.height = Math.round(size.height * scale)
      canvas.style.width = `${canvas.width / ratio}px`
      canvas.style.height = `${canvas.height / ratio}px`
      backdrop.style.cssText = canvas.style.cssText
      const backdropContext = contextOf(backdrop)
      backdropContext.scale(scale, scale)
      painter.backdrop(backdropContext, scale)
    },
    draw(frame) {
      context.clearRect(0, 0, canvas.width, canvas.height)
      context.save()
      context.scale(scale, scale)
      const wantsMore = painter.draw(context, frame)
      context.restore()
      return wantsMore
    },
    remove: () => backdrop.remove(),
  }
}

function nextFrame(callback: () => void): () => void {
  const request = requestAnimationFrame(callback)
  return () => cancelAnimationFrame(request)
}

/** Calls back when the window is zoomed or moves to a screen of another density. */
function watchPixelRatio(onChange: () => void, signal: AbortSignal): void {
  function changed(): void {
    onChange()
    watchPixelRatio(onChange, signal)
  }
  // The query names one ratio, so it serves for one change only.
  matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener('change', changed, {
    once: true,
    signal,
  })
}

/** Draws frames on a surface, which it keeps as large as fits in `box`. */
export function createStage<State>(
  box: HTMLElement,
  surface: Surface<State>,
  onError: (error: unknown) => void,
): FrameLoop<State> {
  const { width, height } = surface.size
  const motionQuery = matchMedia('(prefers-reduced-motion: reduce)')
  let space = { width: 0, height: 0 }
  let fitted: Resolution = { pixelsPerUnit: 0, ratio: 0 }

  function paint(motion: Motion<State>, now: number): boolean {
    const ratio = Math.min(devicePixelRatio, MAX_PIXEL_RATIO)
    const pixelsPerUnit = Math.min(space.width / width, space.height / height) * ratio
    // A hidden box has no size, and drawing an empty canvas throws.
    if (pixelsPerUnit < 1) return false
    if (pixelsPerUnit !== fitted.pixelsPerUnit || ratio !== fitted.ratio) {
      fitted = { pixelsPerUnit, ratio }
      surface.resize(fitted)
    }
    return surface.draw({ ...motion, now, reducedMotion: motionQuery.matches })
  }

  const loop = createFrameLoop<State>({
    nextFrame,
    now: () => performance.now(),
    reducedMotion: () => motionQuery.matches,
    paint(motion, now) {
      // A frame that throws would leave a frozen picture over a match that runs on.
      try {
        return paint(motion, now)
      } catch (error) {
        onError(error)
        return false
      }
    },
  })

  const resizes = new ResizeObserver(([entry]) => {
    if (entry) space = entry.contentRect
    loop.wake()
  })
  resizes.observe(box)
  const listeners = new AbortController()
  motionQuery.addEventListener('change', loop.wake, { signal: listeners.signal })
  watchPixelRatio(loop.wake, listeners.signal)

  return {
    ...loop,
    stop() {
      loop.stop()
      resizes.disconnect()
      listeners.abort()
      surface.remove()
    },
  }
}
