import { expect } from '@playwright/test'
import type { Device } from './device.ts'
import type { Frame } from './frames.ts'

export function boardOf({ grid, scoreA, scoreB }: Frame): Pick<Frame, 'grid' | 'scoreA' | 'scoreB'> {
  return { grid, scoreA, scoreB }
}

/** Whenever either device showed a tick, before or after any reload, it had the same grid and scores. */
export function expectOneHistory(first: Device, second: Device): void {
  const firstShown = new Map<number, Frame>()
  for (const frame of [...first.frames, ...second.frames]) {
    const earlier = firstShown.get(frame.tick)
    if (earlier) expect(boardOf(frame), `The board at tick ${frame.tick}`).toEqual(boardOf(earlier))
    else firstShown.set(frame.tick, frame)
  }

  const ticksOfFirst = new Set(first.frames.map((frame) => frame.tick))
  const ticksOfBoth = new Set(
    second.frames.map((frame) => frame.tick).filter((tick) => ticksOfFirst.has(tick)),
  )
  expect(ticksOfBoth.size, 'Ticks that both devices showed').toBeGreaterThan(3)
}

/** A paused screen may show its own older copy until it has synced, but play never goes back. */
export function expectNoTickUndone(device: Device): void {
  let highest = 0
  for (const { tick, phase } of device.frames) {
    if (phase !== 'paused') expect(tick, `The tick in the phase "${phase}"`).toBeGreaterThanOrEqual(highest)
    highest = Math.max(highest, tick)
  }
}
