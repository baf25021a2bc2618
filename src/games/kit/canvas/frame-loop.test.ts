import { describe, expect, it } from 'vitest'
import type { BoardView } from '../../../match/view.ts'
import { createFrameLoop, type FrameLoop } from './frame-loop.ts'
import { glide } from './painter.ts'

const FRAME_MS = 25

/** The loop reads only these fields. Each state is its own tick length. */
function viewAfter(previous: number | null): BoardView<number> {
  return { previous, state: 1, arrivedAt: 0, game: { tickMs: (state: number) => state } } as BoardView<number>
}

/** `run` advances a fake display, and returns the progress of each frame that was painted. */
function rig({ wantsMore = false, reducedMotion = false, read = ({ progress }) => progress } = {}): {
  loop: FrameLoop<number>
  run: (frames: number) => number[]
} {
  const waiting = new Set<{ callback: () => void }>()
  const painted: number[] = []
  let now = 0
  const loop = createFrameLoop<number>({
    now: () => now,
    reducedMotion: () => reducedMotion,
    paint(motion) {
      painted.push(read(motion))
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

describe('a correction', () => {
  /** Each state is a place, and a tick takes 200 ms. */
  const moving = (previous, state, arrivedAt = 0) => ({
    previous,
    state,
    arrivedAt,
    game: { tickMs: () => 200 },
  })
  const read = (motion) =>
    glide(motion, ({ view, progress }) => ({
      x: view.previous + (view.state - view.previous) * progress,
      y: 0,
    })).x
  const largestStep = (places) => Math.max(...places.slice(1).map((x, index) => Math.abs(x - places[index])))

  it('glides to the right place, also when a second one follows', () => {
    const { loop, run } = rig({ read })
    loop.show(moving(0, 1))
    const places = run(6)
    loop.show(moving(0, -1))
    places.push(...run(2))
    loop.show(moving(0, 0))
    places.push(...run(20))
    expect(largestStep(places)).toBeLessThan(0.45)
    expect(places.at(-1)).toBe(0)
  })

  it('is not made of the next tick, nor of a jump across the board', () => {
    const { loop, run } = rig({ read })
    loop.show(moving(0, 1))
    run(8)
    loop.show(moving(1, 2, 200))
    expect(run(2)).toEqual([1.125, 1.25])
    loop.show(moving(30, 30, 200))
    expect(run(1)).toEqual([30])
  })
})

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
