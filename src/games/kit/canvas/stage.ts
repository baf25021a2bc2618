import { createFrameLoop, type FrameLoop } from './frame-loop.ts'
import type { Motion, Painter } from './painter.ts'
import { contextOf } from './sprites.ts'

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

/** Runs a painter on a canvas, which it keeps as large as fits in `box`, at the device's pixel ratio. */
export function createStage<State>(
  box: HTMLElement,
  canvas: HTMLCanvasElement,
  painter: Painter<State>,
  onError: (error: unknown) => void,
): FrameLoop<State> {
  const { width, height } = painter.size
  const context = contextOf(canvas)
  // It lies under the canvas as an element of its own, so that no frame has to copy it.
  const backdrop = document.createElement('canvas')
  backdrop.ariaHidden = 'true'
  canvas.before(backdrop)
  const motionQuery = matchMedia('(prefers-reduced-motion: reduce)')
  let space = { width: 0, height: 0 }
  let fitted = { pixelsPerUnit: 0, ratio: 0 }

  /** Resizing clears a canvas, so it happens only in a frame that goes on to paint. */
  function fit(): number {
    const ratio = devicePixelRatio
    const pixelsPerUnit = Math.min(space.width / width, space.height / height) * ratio
    if (pixelsPerUnit === fitted.pixelsPerUnit && ratio === fitted.ratio) return pixelsPerUnit
    fitted = { pixelsPerUnit, ratio }
    canvas.width = backdrop.width = Math.round(width * pixelsPerUnit)
    canvas.height = backdrop.height = Math.round(height * pixelsPerUnit)
    canvas.style.width = `${canvas.width / ratio}px`
    canvas.style.height = `${canvas.height / ratio}px`
    backdrop.style.cssText = canvas.style.cssText
    const backdropContext = contextOf(backdrop)
    backdropContext.scale(pixelsPerUnit, pixelsPerUnit)
    painter.backdrop(backdropContext, pixelsPerUnit)
    return pixelsPerUnit
  }

  function paint(motion: Motion<State>, now: number): boolean {
    const pixelsPerUnit = fit()
    // A hidden box has no size, and drawing an empty canvas throws.
    if (pixelsPerUnit < 1) return false
    context.clearRect(0, 0, canvas.width, canvas.height)
    context.save()
    context.scale(pixelsPerUnit, pixelsPerUnit)
    const wantsMore = painter.draw(context, { ...motion, now, reducedMotion: motionQuery.matches })
    context.restore()
    return wantsMore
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
      backdrop.remove()
    },
  }
}
