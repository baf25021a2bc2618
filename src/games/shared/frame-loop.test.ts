import { describe, expect, it } from 'vitest'
import type { MatchView } from '../../match/view.ts'
import { createFrameLoop, type FrameLoop } from './frame-loop.ts'

const FRAME_MS = 25

/** The loop reads only these fields. Each state is its own tick length. */
function viewAfter(previous: number | null): MatchView<number> {
  return { previous, state: 1, arrivedAt: 0, game: { tickMs: (state: number) => state } } as MatchView<number>
}

/** `run` advances a fake display, and returns the progress of each frame that was painted. */
function rig({ wantsMore = false, reducedMotion = false } = {}): {
  loop: FrameLoop<number>
  run: (frames: number) => number[]
} {
  const waiting = new Set<{ callback: () => void }>()
  const painted: number[] = []
  let now = 0
  const loop = createFrameLoop<number>({
    now: () => now,
    reducedMotion: () => reducedMotion,
    paint(_, progress) {
      painted.push(progress)
      return wantsMore
    },
    nextFrame(callback) {
      const request = { callback }
      waiting.add(request)
      return () => waiting.delete(request)
    },
  })
  function run(frames: number): number[] {
    for (let frame = 0; frame < frames; frame++) {
      now += FRAME_MS
      const due = [...waiting]
      waiting.clear()
      for (const { callback } of due) callback()
    }
    return painted.splice(0)
  }
  return { loop, run }
}

describe('the frame loop', () => {
  it('animates for one tick and then idles', () => {
    const { loop, run } = rig()
    loop.show(viewAfter(100))
    expect(run(10)).toEqual([0.25, 0.5, 0.75, 1])
  })

  it('paints only the latest of the views that arrive within a frame', () => {
    const { loop, run } = rig()
    loop.show(viewAfter(100))
    loop.show(viewAfter(null))
    expect(run(10)).toEqual([1])
  })

  it('paints each view once, in place, when motion is reduced', () => {
    const { loop, run } = rig({ wantsMore: true, reducedMotion: true })
    loop.show(viewAfter(100))
    expect(run(10)).toEqual([1])
  })

  it('runs while the painter wants more, and never after it is stopped', () => {
    const { loop, run } = rig({ wantsMore: true })
    loop.show(viewAfter(null))
    expect(run(10)).toHaveLength(10)
    loop.stop()
    expect(run(10)).toEqual([])
  })

  it('cannot be woken once it is stopped', () => {
    const { loop, run } = rig()
    loop.stop()
    loop.show(viewAfter(100))
    expect(run(10)).toEqual([])
  })
})
