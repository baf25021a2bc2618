import type { Cell } from '../../kit/grid.ts'
import { drawsFrom } from '../../kit/random.ts'
import { winningLines } from '../rules/lines.ts'
import type { Level } from '../rules/state.ts'
import { chooseMove, type MoveRequest } from './choose-move.ts'

const SIZE = 15
const OPENING_AREA = 7

/** Four stones, two a side, at random near the middle. */
function opening(seed: number): Cell[] {
  const cells = new Set<Cell>()
  const margin = (SIZE - OPENING_AREA) / 2
  const below = drawsFrom(seed)
  while (cells.size < 4) {
    const place = below(OPENING_AREA ** 2)
    cells.add((margin + Math.floor(place / OPENING_AREA)) * SIZE + margin + (place % OPENING_AREA))
  }
  return [...cells]
}

/** Plays on from the seed's opening. The winner is an index into `levels`, or null for a draw. */
export function playGame(
  levels: readonly [Level, Level],
  seed: number,
  choose: (request: MoveRequest) => Cell = chooseMove,
): { winner: number | null; stones: Cell[] } {
  const stones = opening(seed)
  const side = (parity: number): Cell[] => stones.filter((_, index) => index % 2 === parity)
  while (stones.length < SIZE ** 2) {
    const mover = stones.length % 2
    const cell = choose({ size: SIZE, own: side(mover), rival: side(1 - mover), level: levels[mover]!, seed })
    if (stones.includes(cell)) throw new Error(`Level ${levels[mover]} chose the taken point ${cell}`)
    stones.push(cell)
    if (winningLines(SIZE, side(mover)).length) return { winner: mover, stones }
  }
  return { winner: null, stones }
}
