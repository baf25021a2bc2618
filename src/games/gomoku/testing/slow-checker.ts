import type { Cell } from '../../kit/grid.ts'

const ATTACKER = 0
const DEFENDER = 1

interface Stretch {
  readonly cells: readonly Cell[]
  readonly stones: [attacker: number, defender: number]
}

/**
 * For tests: proves wins by threats from the definitions alone, by counting stones in every stretch of five
 * points. It shares no code and no table with the engine.
 */
export class SlowChecker {
  /** How many fours of the defender it has had to answer. */
  counterFours = 0
  readonly #stretches: Stretch[] = []
  readonly #through: Stretch[][]
  readonly #taken = new Set<Cell>()

  constructor(size: number, attacker: readonly Cell[], defender: readonly Cell[]) {
    this.#through = Array.from({ length: size * size }, () => [])
    for (let start = 0; start < size * size; start++) {
      const [row, column] = [Math.floor(start / size), start % size]
      const [right, left, down] = [column + 4 < size, column >= 4, row + 4 < size]
      for (const stride of [right && 1, down && size, down && right && size + 1, down && left && size - 1]) {
        if (!stride) continue
        const stretch: Stretch = {
          cells: [0, 1, 2, 3, 4].map((step) => start + step * stride),
          stones: [0, 0],
        }
        this.#stretches.push(stretch)
        for (const cell of stretch.cells) this.#through[cell]!.push(stretch)
      }
    }
    for (const cell of attacker) this.#change(ATTACKER, cell, 1)
    for (const cell of defender) this.#change(DEFENDER, cell, 1)
  }

  /** Whether the attacker, to move, makes five within `moves` of its own, whatever the defender does. */
  wins(moves: number): boolean {
    if (moves < 1) return false
    if (this.#gaps(ATTACKER, 4).length) return true
    const forced = this.#gaps(DEFENDER, 4)
    if (forced.length) this.counterFours++
    if (moves < 2) return false
    const tries = forced.length
      ? forced
      : [...this.#gaps(ATTACKER, 3), ...(moves > 2 ? this.#gaps(ATTACKER, 2) : [])]
    const finisher = forced.length ? undefined : this.#doubleFour()
    return finisher !== undefined || [...new Set(tries)].some((cell) => this.winsWith(cell, moves))
  }

  /** The same, beginning at `cell`. */
  winsWith(cell: Cell, moves: number): boolean {
    return this.#with(ATTACKER, cell, () => {
      if (this.#through[cell]!.some(({ stones }) => stones[ATTACKER] === 5)) return true
      if (this.#gaps(DEFENDER, 4).length) return false
      const fives = this.#gaps(ATTACKER, 4)
      if (!fives.length && this.#doubleFour() === undefined) return false
      // Any other reply neither touches the threat nor makes a four, and so loses at once.
      const replies = fives.length ? fives : [...this.#gaps(ATTACKER, 3), ...this.#gaps(DEFENDER, 3)]
      return replies.every((reply) => this.#with(DEFENDER, reply, () => this.wins(moves - 1)))
    })
  }

  #doubleFour(): Cell | undefined {
    return this.#gaps(ATTACKER, 3).find((cell) =>
      this.#with(ATTACKER, cell, () => this.#gaps(ATTACKER, 4, this.#through[cell]).length > 1),
    )
  }

  /** The free points of the stretches that hold `count` stones of one side and none of the other. */
  #gaps(side: 0 | 1, count: number, stretches = this.#stretches): Cell[] {
    const gaps: Cell[] = []
    for (const { cells, stones } of stretches) {
      if (stones[side] !== count || stones[1 - side] !== 0) continue
      for (const cell of cells) if (!this.#taken.has(cell) && !gaps.includes(cell)) gaps.push(cell)
    }
    return gaps
  }

  #with(side: 0 | 1, cell: Cell, ask: () => boolean): boolean {
    this.#change(side, cell, 1)
    const answer = ask()
    this.#change(side, cell, -1)
    return answer
  }

  #change(side: 0 | 1, cell: Cell, by: 1 | -1): void {
    if (by > 0) this.#taken.add(cell)
    else this.#taken.delete(cell)
    for (const { stones } of this.#through[cell]!) stones[side] += by
  }
}
