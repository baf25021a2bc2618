import type { Cell } from '../../kit/grid.ts'
import { drawsFrom } from '../../kit/random.ts'
import { SlowChecker } from './slow-checker.ts'

const SIZE = 15

/** By the winner's moves, seeds whose positions are won in just that many. Few are, so finding them is slow. */
const SEEDS: Readonly<Record<number, readonly number[]>> = {
  2: [4, 11, 12, 13, 17, 18, 19, 26],
  3: [8, 30, 48, 53, 58, 63, 67, 76],
  4: [7, 27, 35, 56, 65, 71, 124, 133],
  5: [6, 33, 68, 190, 191, 204, 395, 407],
  6: [
    207, 652, 795, 845, 1029, 1063, 1083, 1095, 1426, 1618, 1908, 2045, 2429, 2558, 2773, 3158, 3422, 3609,
    4091,
  ],
}

export interface ForcedWin {
  readonly seed: number
  readonly own: readonly Cell[]
  readonly rival: readonly Cell[]
  /** Whether the proof had to deal with fours of the defender. */
  readonly counterFours: boolean
}

/** From 8 to 19 stones a side, scattered over a square of 8 to 11 points somewhere on the board. */
function scatter(seed: number): { own: Cell[]; rival: Cell[] } {
  const below = drawsFrom(seed)
  const [each, side] = [8 + below(12), 8 + below(4)]
  const corner = below(SIZE - side + 1) * SIZE + below(SIZE - side + 1)
  const cells = new Set<Cell>()
  while (cells.size < 2 * each) cells.add(corner + below(side) * SIZE + below(side))
  return { own: [...cells].slice(0, each), rival: [...cells].slice(each) }
}

/** For tests: generated positions, each of which the slow checker proves won in `moves` and not in fewer. */
export function forcedWins(moves: number): ForcedWin[] {
  return SEEDS[moves]!.map((seed) => {
    const { own, rival } = scatter(seed)
    const checker = new SlowChecker(SIZE, own, rival)
    if (new SlowChecker(SIZE, own, rival).wins(moves - 1) || !checker.wins(moves))
      throw new Error(`The position of seed ${seed} is not won in exactly ${moves} moves`)
    return { seed, own, rival, counterFours: checker.counterFours > 0 }
  })
}
