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
