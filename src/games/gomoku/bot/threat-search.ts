import type { Cell } from '../../kit/grid.ts'
import type { Colour, Position } from './position.ts'
import type { SearchBudget } from './search-budget.ts'
import { THREAT, THREAT_COUNT } from './shapes.ts'

const SLOTS = 1 << 17
const ANY_DEPTH = 127

export interface Win {
  readonly cell: Cell
  /** The attacker's moves, the one that makes five included. */
  readonly moves: number
}

/**
 * Proves wins in which every move of the attacker makes a four or a threatening three. The defender tries every
 * point that could stop the threat and every four of its own, so a win that is found is certain.
 */
export class ThreatSearch {
  readonly #position: Position
  readonly #attacker: Colour
  readonly #defender: Colour
  readonly #blockCost: number
  readonly #budget: SearchBudget
  readonly #checks = new Int32Array(SLOTS)
  /** For each remembered position, the most moves that fail and the fewest that win, or 0. */
  readonly #fails = new Int8Array(SLOTS)
  readonly #wins = new Int8Array(SLOTS)
  /** How many lines the depth limit has cut off. If a search cuts off none, a deeper one finds nothing more. */
  #cutoffs = 0

  /** With `blockCost` 0 a forced block is not counted, so the defender cannot delay a win past the limit with fours. */
  constructor(position: Position, attacker: Colour, blockCost: 0 | 1, budget: SearchBudget) {
    this.#position = position
    this.#attacker = attacker
    this.#defender = 1 - attacker
    this.#blockCost = blockCost
    this.#budget = budget
  }

  /** The shortest win within `maxMoves`, with the attacker to move. Null also when the budget runs out. */
  findWin(maxMoves: number): Win | null {
    for (let moves = 1; moves <= maxMoves && !this.#budget.spent; moves++) {
      const cutoffs = this.#cutoffs
      const cell = this.#winningMove(moves)
      if (cell !== null) return { cell, moves }
      if (cutoffs === this.#cutoffs) break
    }
    return null
  }

  #winningMove(moves: number): Cell | null {
    const position = this.#position
    if (position.count(this.#attacker, THREAT.five)) return position.find(this.#attacker, THREAT.five)
    if (position.count(this.#defender, THREAT.five)) {
      const block = position.find(this.#defender, THREAT.five)
      return this.#winsAfter(block, moves - this.#blockCost) ? block : null
    }
    if (moves >= 2 && position.count(this.#attacker, THREAT.unstoppable))
      return position.find(this.#attacker, THREAT.unstoppable)
    if (moves <= 2) {
      this.#cutoffs++
      return null
    }
    // A closed three threatens only where it crosses another, for two fours at once.
    const least = position.count(this.#attacker, THREAT.four) ? THREAT.closedThree : THREAT.three
    for (const cell of position.moves(this.#attacker, least, THREAT_COUNT)) {
      const closed = position.threat(this.#attacker, cell) === THREAT.closedThree
      if (closed && !position.crossesFour(this.#attacker, cell)) continue
      if (this.#winsAfter(cell, moves - 1)) return cell
    }
    return null
  }

  #winsAfter(cell: Cell, moves: number): boolean {
    if (!this.#budget.spend()) return false
    this.#position.place(this.#attacker, cell)
    const wins = this.#everyDefenceFails(moves)
    this.#position.lift(this.#attacker, cell)
    return wins
  }

  #everyDefenceFails(moves: number): boolean {
    const position = this.#position
    if (position.count(this.#defender, THREAT.five)) return false
    const fives = position.count(this.#attacker, THREAT.five)
    const threatens =
      position.count(this.#attacker, THREAT.unstoppable) &&
      !position.count(this.#defender, THREAT.unstoppable)
    if (!fives && !threatens) return false
    if (moves < (fives ? 1 : 2)) {
      this.#cutoffs++
      return false
    }
    if (fives) return fives > 1 || this.#defenceFails(position.find(this.#attacker, THREAT.five), moves)
    // A point that spoils a coming four is one where the attacker could make a four now.
    for (const cell of position.moves(this.#defender, THREAT.four, THREAT.four)) {
      if (!this.#defenceFails(cell, moves)) return false
    }
    return true
  }

  #defenceFails(cell: Cell, moves: number): boolean {
    this.#position.place(this.#defender, cell)
    const wins = this.#canWin(moves)
    this.#position.lift(this.#defender, cell)
    return wins
  }

  #canWin(moves: number): boolean {
    const { hash, check } = this.#position
    const slot = hash & (SLOTS - 1)
    if (this.#checks[slot] === check) {
      if (this.#wins[slot] && this.#wins[slot] <= moves) return true
      if (this.#fails[slot]! >= moves) {
        if (this.#fails[slot] !== ANY_DEPTH) this.#cutoffs++
        return false
      }
    }
    const cutoffs = this.#cutoffs
    const wins = this.#winningMove(moves) !== null
    if (this.#checks[slot] !== check) this.#wins[slot] = this.#fails[slot] = 0
    this.#checks[slot] = check
    if (wins) this.#wins[slot] = moves
    else this.#fails[slot] = cutoffs === this.#cutoffs ? ANY_DEPTH : moves
    return wins
  }
}
