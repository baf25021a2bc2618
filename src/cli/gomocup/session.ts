import { version } from '../../../package.json'
import { chooseMove } from '../../games/gomoku/bot/choose-move.ts'
import { MAX_SIZE } from '../../games/gomoku/bot/position.ts'
import type { Cell } from '../../games/kit/grid.ts'

const MIN_SIZE = 5
const DEFAULT_TURN_MS = 1000
/** Part of a turn is kept back for the pipe, the garbage collector and a busy machine. */
const USABLE_SHARE = 0.85
const MARGIN_MS = 30
/** The most of the match's remaining time that one move may take. */
const MATCH_SHARE = 0.1

type Side = 'own' | 'rival'
type Stones = Map<Cell, Side>

class BadInput extends Error {}

function parseIntegers(text: string, form: string): number[] {
  const parts = text.split(',').map((part) => part.trim())
  if (parts.length !== form.split(',').length || !parts.every((part) => /^\d+$/.test(part)))
    throw new BadInput(`expected ${form}, not "${text}"`)
  return parts.map(Number)
}

/** Plays the hard bot over the Gomocup protocol, where five or more in a row win. Bad input changes nothing. */
export class GomocupSession {
  ended = false
  readonly #now: () => number
  #size = 0
  #stones: Stones = new Map()
  /** The lines since BOARD, until DONE. */
  #boardLines: string[] | null = null
  #turnMs = DEFAULT_TURN_MS
  #matchLeftMs = Infinity

  constructor(now: () => number) {
    this.#now = now
  }

  /** Takes a line and gives the answer, if that line has one. */
  receive(line: string): string | null {
    const [word = '', ...rest] = line.trim().split(/\s+/)
    const command = word.toUpperCase()
    if (command === 'END') this.ended = true
    if (command === '' || this.ended) return null
    try {
      return this.#boardLines
        ? this.#readBoardLine(this.#boardLines, command, line.trim())
        : this.#execute(command, rest)
    } catch (error) {
      if (error instanceof BadInput) return `ERROR ${error.message}`
      throw error
    }
  }

  #execute(command: string, words: readonly string[]): string | null {
    const argument = words.join(' ')
    switch (command) {
      case 'START':
        return this.#start(argument)
      case 'RESTART':
        return this.#start(String(this.#startedSize()))
      case 'INFO':
        return this.#setInfo(words[0]?.toLowerCase(), words.slice(1).join(' '))
      case 'BEGIN':
        if (this.#stones.size > 0) throw new BadInput('BEGIN needs an empty board')
        return this.#move(new Map())
      case 'TURN':
        return this.#move(this.#add(new Map(this.#stones), parseIntegers(argument, 'x,y'), 'rival'))
      case 'TAKEBACK':
        if (this.#stones.delete(this.#cellAt(parseIntegers(argument, 'x,y')))) return 'OK'
        throw new BadInput(`there is no stone at ${argument}`)
      case 'BOARD':
        this.#boardLines = []
        return null
      case 'ABOUT':
        return `name="Tandem", version="${version}"`
      default:
        return `UNKNOWN command ${command}`
    }
  }

  #start(argument: string): string {
    const [size = 0] = parseIntegers(argument, 'a board size')
    if (size < MIN_SIZE || size > MAX_SIZE)
      throw new BadInput(`the board size must be from ${MIN_SIZE} to ${MAX_SIZE}, not ${size}`)
    this.#size = size
    this.#stones = new Map()
    this.#matchLeftMs = Infinity
    return 'OK'
  }

  /** The protocol tells engines to ignore keys that they do not use. */
  #setInfo(key: string | undefined, value: string): null {
    if (key === 'timeout_turn') this.#turnMs = parseIntegers(value, 'milliseconds')[0]!
    // A manager sends a negative time once the match's time has run out.
    if (key === 'time_left')
      this.#matchLeftMs = /^-\d+$/.test(value) ? 0 : parseIntegers(value, 'milliseconds')[0]!
    return null
  }

  /** Errors are reported at DONE, since the manager reads one answer for the whole board. */
  #readBoardLine(boardLines: string[], command: string, line: string): string | null {
    if (command !== 'DONE') {
      boardLines.push(line)
      return null
    }
    this.#boardLines = null
    const stones: Stones = new Map()
    for (const entry of boardLines) {
      const numbers = parseIntegers(entry, 'x,y,player')
      if (numbers[2] !== 1 && numbers[2] !== 2) throw new BadInput(`the player must be 1 or 2 in "${entry}"`)
      this.#add(stones, numbers, numbers[2] === 1 ? 'own' : 'rival')
    }
    return this.#move(stones)
  }

  #startedSize(): number {
    if (this.#size === 0) throw new BadInput('send START first')
    return this.#size
  }

  #cellAt([x = 0, y = 0]: readonly number[]): Cell {
    const size = this.#startedSize()
    if (x >= size || y >= size) throw new BadInput(`${x},${y} is off the board`)
    return y * size + x
  }

  #add(stones: Stones, point: readonly number[], side: Side): Stones {
    const cell = this.#cellAt(point)
    if (stones.has(cell)) throw new BadInput(`${point[0]},${point[1]} is taken`)
    return stones.set(cell, side)
  }

  #move(stones: Stones): string {
    const size = this.#startedSize()
    if (stones.size === size * size) throw new BadInput('the board is full')
    const allowedMs = Math.min(this.#turnMs, this.#matchLeftMs * MATCH_SHARE)
    const deadline = { at: this.#now() + allowedMs * USABLE_SHARE - MARGIN_MS, now: this.#now }
    const of = (side: Side): Cell[] => [...stones.keys()].filter((cell) => stones.get(cell) === side)
    const cell = chooseMove({ size, own: of('own'), rival: of('rival'), level: 'hard', seed: 0 }, deadline)
    this.#stones = stones.set(cell, 'own')
    return `${cell % size},${Math.floor(cell / size)}`
  }
}
