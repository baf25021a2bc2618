import type { Cell } from '../shared/grid.ts'
import { randomBelow } from '../shared/random.ts'
import { winningLines } from './lines.ts'
import { SlowChecker } from './slow-checker.ts'

const SIZE = 15
const EFFORT = 15_000

export interface ForcedWin {
  readonly seed: number
  readonly size: number
  readonly own: readonly Cell[]
  readonly rival: readonly Cell[]
  /** Whether the proof had to deal with fours of the defender. */
  readonly counterFours: boolean
}

/** From 8 to 19 stones a side, scattered over a square of 8 to 11 points somewhere on the board. */
export function scatter(seed: number): { own: Cell[]; rival: Cell[] } {
  let random = seed
  function below(bound: number): number {
    const [value, next] = randomBelow(random, bound)
    random = next
    return value
  }
  const [each, side] = [8 + below(12), 8 + below(4)]
  const corner = below(SIZE - side + 1) * SIZE + below(SIZE - side + 1)
  const cells = new Set<Cell>()
  while (cells.size < 2 * each) cells.add(corner + below(side) * SIZE + below(side))
  return { own: [...cells].slice(0, each), rival: [...cells].slice(each) }
}

function hasFive(stones: readonly Cell[]): boolean {
  return stones.some((_, index) => winningLines(SIZE, stones.slice(0, index + 1)).length > 0)
}

/** For tests: the seed's position, if the slow checker proves it won in `moves` and not in fewer. */
export function forcedWin(seed: number, moves: number): ForcedWin | null {
  const { own, rival } = scatter(seed)
  if (hasFive(own) || hasFive(rival)) return null
  // One checker does it all, so one that gave up on a shorter win cannot go on to prove the longer.
  const checker = new SlowChecker(SIZE, own, rival, EFFORT)
  for (let fewer = 1; fewer < moves; fewer++) if (checker.wins(fewer)) return null
  checker.counterFours = 0
  return checker.wins(moves) ? { seed, size: SIZE, own, rival, counterFours: checker.counterFours > 0 } : null
}
