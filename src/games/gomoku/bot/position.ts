import type { Cell } from '../../kit/grid.ts'
import { randomBelow } from '../../kit/random.ts'
import { CLOSED_THREE, LINE_SHAPES, REACH, THREAT, THREAT_COUNT, THREATS, VALUES } from './shapes.ts'

/** 0 is the side that the engine plays, and 1 its rival. */
export type Colour = number
export const OWN = 0
export const RIVAL = 1

const LINES = [
  [0, 1],
  [1, 0],
  [1, 1],
  [1, -1],
] as const
const SPAN = 2 * REACH
const OFF_BOARD = -1
/** A move is packed as its value and, in this many low bits, its cell, so that moves sort as plain numbers. */
const CELL_BITS = 12
export const MAX_SIZE = 1 << (CELL_BITS / 2)

/** A board that knows, for every free point, what each colour would make there. A stone updates only its lines. */
export class Position {
  readonly size: number
  readonly area: number
  /** Two independent hashes of the stones: one picks a table's slot and the other confirms it. */
  hash = 0
  check = 0
  readonly #taken: Uint8Array
  /** By cell, line and bit of a mask. */
  readonly #neighbours: Int16Array
  /** By cell and line. */
  readonly #lineKeys: Uint16Array
  /** By cell and colour. */
  readonly #shapes: Uint16Array
  readonly #zobristKeys: Int32Array
  /** Over the free points: by colour and threat, and by colour. */
  readonly #counts = new Int32Array(2 * THREAT_COUNT)
  readonly #totals = new Int32Array(2)

  constructor(size: number) {
    this.size = size
    this.area = size * size
    this.#taken = new Uint8Array(this.area)
    this.#neighbours = new Int16Array(this.area * 4 * SPAN)
    this.#lineKeys = new Uint16Array(this.area * 4)
    this.#shapes = new Uint16Array(this.area * 2)
    this.#zobristKeys = new Int32Array(this.area * 4).map((_, index) => randomBelow(index, 2 ** 31)[0])
    for (let cell = 0; cell < this.area; cell++) {
      for (let line = 0; line < 4; line++) this.#link(cell, line)
      this.#tally(cell, 1)
    }
  }

  isFree(cell: Cell): boolean {
    return this.#taken[cell] === 0
  }

  threat(colour: Colour, cell: Cell): number {
    return THREATS[this.#shapes[cell * 2 + colour]!]!
  }

  value(colour: Colour, cell: Cell): number {
    return VALUES[this.#shapes[cell * 2 + colour]!]!
  }

  /** How many free points would make exactly this threat. */
  count(colour: Colour, threat: number): number {
    return this.#counts[colour * THREAT_COUNT + threat]!
  }

  /** The value of all free points together. */
  prospects(colour: Colour): number {
    return this.#totals[colour]!
  }

  /** A free point that makes exactly this threat. Ask `count` first. */
  find(colour: Colour, threat: number): Cell {
    for (let cell = 0; cell < this.area; cell++) {
      if (this.threat(colour, cell) === threat && this.isFree(cell)) return cell
    }
    throw new Error(`No free point makes threat ${threat} for colour ${colour}`)
  }

  /** The free points where `colour` would make at least `own` or the other at least `other`, best first. */
  moves(colour: Colour, own: number, other: number, limit = Infinity): Cell[] {
    const ranked: number[] = []
    for (let cell = 0; cell < this.area; cell++) {
      if (!this.isFree(cell)) continue
      if (this.threat(colour, cell) < own && this.threat(1 - colour, cell) < other) continue
      const entry = ((3 * this.value(colour, cell) + 2 * this.value(1 - colour, cell)) << CELL_BITS) | cell
      if (ranked.length === limit && entry < ranked[limit - 1]!) continue
      let place = Math.min(ranked.length, limit - 1)
      for (; place > 0 && ranked[place - 1]! < entry; place--) ranked[place] = ranked[place - 1]!
      ranked[place] = entry
    }
    return ranked.map((entry) => entry & ((1 << CELL_BITS) - 1))
  }

  /** Whether a closed three made here would run through a point that already makes a four. */
  crossesFour(colour: Colour, cell: Cell): boolean {
    for (let line = 0; line < 4; line++) {
      if (((this.#shapes[cell * 2 + colour]! >> (line * 4)) & 15) !== CLOSED_THREE) continue
      for (let bit = 0; bit < SPAN; bit++) {
        const near = this.#neighbours[(cell * 4 + line) * SPAN + bit]!
        if (near !== OFF_BOARD && this.isFree(near) && this.threat(colour, near) >= THREAT.four) return true
      }
    }
    return false
  }

  place(colour: Colour, cell: Cell): void {
    this.#tally(cell, -1)
    this.#taken[cell] = 1
    this.#toggle(colour, cell)
  }

  /** Stones come off in the reverse of the order they went on: a taken point's shapes are not kept up. */
  lift(colour: Colour, cell: Cell): void {
    this.#toggle(colour, cell)
    this.#taken[cell] = 0
    this.#tally(cell, 1)
  }

  #link(cell: Cell, line: number): void {
    const [down, across] = LINES[line]!
    for (let bit = 0; bit < SPAN; bit++) {
      const offset = bit < REACH ? bit - REACH : bit - REACH + 1
      const row = Math.floor(cell / this.size) + offset * down
      const column = (cell % this.size) + offset * across
      const inside = Math.min(row, column) >= 0 && Math.max(row, column) < this.size
      this.#neighbours[(cell * 4 + line) * SPAN + bit] = inside ? row * this.size + column : OFF_BOARD
      if (!inside) this.#lineKeys[cell * 4 + line]! |= 0x101 << bit
    }
    const shapes = LINE_SHAPES[this.#lineKeys[cell * 4 + line]!]!
    this.#shapes[cell * 2]! |= (shapes & 15) << (line * 4)
    this.#shapes[cell * 2 + 1]! |= (shapes >> 4) << (line * 4)
  }

  #toggle(colour: Colour, cell: Cell): void {
    this.hash ^= this.#zobristKeys[cell * 4 + colour]!
    this.check ^= this.#zobristKeys[cell * 4 + 2 + colour]!
    for (let line = 0; line < 4; line++) {
      for (let bit = 0; bit < SPAN; bit++) {
        const near = this.#neighbours[(cell * 4 + line) * SPAN + bit]!
        if (near === OFF_BOARD || !this.isFree(near)) continue
        // Seen from the neighbour, this point lies as far away on the opposite side.
        const key = this.#lineKeys[near * 4 + line]! ^ (1 << (SPAN - 1 - bit + colour * SPAN))
        this.#lineKeys[near * 4 + line] = key
        this.#reshape(OWN, near, line, LINE_SHAPES[key]! & 15)
        this.#reshape(RIVAL, near, line, LINE_SHAPES[key]! >> 4)
      }
    }
  }

  #reshape(colour: Colour, cell: Cell, line: number, shape: number): void {
    const before = this.#shapes[cell * 2 + colour]!
    const after = (before & ~(15 << (line * 4))) | (shape << (line * 4))
    if (after === before) return
    this.#shapes[cell * 2 + colour] = after
    this.#counts[colour * THREAT_COUNT + THREATS[before]!]!--
    this.#counts[colour * THREAT_COUNT + THREATS[after]!]!++
    this.#totals[colour]! += VALUES[after]! - VALUES[before]!
  }

  #tally(cell: Cell, sign: number): void {
    for (let colour = 0; colour < 2; colour++) {
      this.#counts[colour * THREAT_COUNT + this.threat(colour, cell)]! += sign
      this.#totals[colour]! += sign * this.value(colour, cell)
    }
  }
}
