import { expect } from '@playwright/test'
import type { Device } from './device.ts'
import type { Frame } from './frames.ts'

// The `array` key's format is fixed, so it is spelt out here rather than taken from the code under test.
const WIDTH = 15
const MONSTER = '3'
const PLAYER = { A: '2', B: '5' }

type Seat = keyof typeof PLAYER
export type Cell = readonly [row: number, column: number]

/** Players start at the bottom: A on the left, B on the right. Each side is a straight run. */
export const CORNER = {
  topLeft: [1, 1],
  topRight: [1, 13],
  bottomLeft: [13, 1],
  bottomRight: [13, 13],
} as const

/** Undefined once the player has been caught. */
export function cellOf(seat: Seat, { grid }: Frame): Cell | undefined {
  const index = grid.indexOf(PLAYER[seat])
  return index < 0 ? undefined : [Math.floor(index / WIDTH), index % WIDTH]
}

export function isAt(seat: Seat, cell: Cell, frame: Frame): boolean {
  return String(cellOf(seat, frame)) === String(cell)
}

export function countMonsters({ grid }: Frame): number {
  return grid.split(MONSTER).length - 1
}

/** Waits until each of the screens shows the player in that cell. */
export async function waitForPlayerAt(seat: Seat, cell: Cell, ...screens: Device[]): Promise<void> {
  const description = `player ${seat} to reach (${cell.join(', ')})`
  await Promise.all(
    screens.map((device) => device.waitForFrame(description, (frame) => isAt(seat, cell, frame))),
  )
}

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
