import * as v from 'valibot'
import { SEATS, type Encoded, type Heading, type Json, type Seat } from '../../../match/game.ts'
import { HEADINGS, headingSchema, neighbour, type Cell } from '../../kit/grid.ts'
import { MAX_RANDOM } from '../../kit/random.ts'
import { natural, upTo } from '../../kit/schemas.ts'
import {
  CELLS,
  FIELD,
  isParty,
  LEAST_WORTH,
  LEVELS,
  linksOf,
  OWN_COLOUR,
  wrappedNeighbour,
  type Food,
  type Snake,
  type SnakeState,
} from './state.ts'

const EMPTY = '.'
/** A symbol stands for 0 to 39: the forty worths of a food, or ten colours times four directions. */
const SYMBOLS = '0123456789abcdefghijklmnopqrstuvwxyzABCD'

const flag = v.picklist([0, 1])
const symbols = v.pipe(v.string(), v.maxLength(CELLS), v.regex(new RegExp(`^[${SYMBOLS}]*$`)))
/**
 * Score, heading, whether it lives, the head's cell (null once it is food), a symbol for each further cell, and
 * `outlivedBy` if it has that.
 */
const packedSnake = v.strictTuple([
  natural,
  headingSchema,
  flag,
  v.nullable(upTo(CELLS - 1)),
  symbols,
  v.optional(upTo(SEATS.length - 1)),
])
/** Least level, wrap, play on, time, generator, the worths of the grid's foods, the snakes, and 1 while skipping. */
const restSchema = v.strictTuple([
  v.picklist(LEVELS),
  flag,
  flag,
  natural,
  upTo(MAX_RANDOM),
  symbols,
  v.pipe(v.array(packedSnake), v.minLength(1), v.maxLength(SEATS.length)),
  v.optional(v.literal(1)),
])

type PackedSnake = v.InferOutput<typeof packedSnake>

/** A food is its colour's digit, a head its seat's letter, and a body that letter in lower case. */
function gridOf({ foods, snakes }: SnakeState): string {
  const characters = Array.from({ length: CELLS }, () => EMPTY)
  for (const { cell, colour } of foods) characters[cell] = String(colour)
  for (const { seat, body } of snakes) {
    for (const [index, cell] of body.entries()) characters[cell] = index === 0 ? seat : seat.toLowerCase()
  }
  return characters.join('')
}

function packSnake({ score, heading, alive, body, colours, outlivedBy }: Snake): Json {
  const links = linksOf(body).map((link, index) => SYMBOLS[(colours[index + 1] ?? OWN_COLOUR) * 4 + link - 1])
  return [
    score,
    heading,
    alive ? 1 : 0,
    body[0] ?? null,
    links.join(''),
    ...(outlivedBy === undefined ? [] : [outlivedBy]),
  ]
}

export function encode(state: SnakeState): Encoded {
  const { leastLevel, wrap, playOn, elapsedMs, random, foods, snakes } = state
  const skipping = state.skipping ? [1] : []
  const worths = foods.map(({ worth }) => SYMBOLS[worth - LEAST_WORTH]).join('')
  return {
    grid: gridOf(state),
    rest: [
      leastLevel,
      Number(wrap),
      Number(playOn),
      elapsedMs,
      random,
      worths,
      snakes.map(packSnake),
      ...skipping,
    ],
  }
}

function unpackSnake(seat: Seat, [score, heading, alive, head, links, outlivedBy]: PackedSnake): Snake {
  const snake = { seat, score, heading, alive: alive === 1, ...(outlivedBy !== undefined && { outlivedBy }) }
  if (head === null) return { ...snake, body: [], colours: [] }
  const [body, colours] = [[head], [OWN_COLOUR]]
  let cell = head
  for (const symbol of links) {
    const value = SYMBOLS.indexOf(symbol)
    cell = wrappedNeighbour(cell, ((value % HEADINGS.length) + 1) as Heading)
    body.push(cell)
    colours.push(Math.floor(value / HEADINGS.length))
  }
  return { ...snake, body, colours }
}

function unpackFoods(grid: string, worths: string): Food[] {
  return Array.from(grid.matchAll(/[1-9]/g), ({ index: cell, 0: colour }, index) => ({
    cell,
    colour: Number(colour),
    worth: LEAST_WORTH + SYMBOLS.indexOf(worths.charAt(index)),
  }))
}

function crossesEdge(body: readonly Cell[]): boolean {
  return body
    .slice(1)
    .some((cell, index) => HEADINGS.every((way) => neighbour(FIELD, cell, way) !== body[index]))
}

/** What makes a state impossible, if anything does. */
function flawIn(state: SnakeState, grid: string, worths: string): string | null {
  const { snakes, foods } = state
  const covered = snakes.flatMap(({ body }) => body)
  if (gridOf(state) !== grid) return 'the grid does not match the snakes'
  if (worths.length !== foods.length) return 'the worths do not match the foods'
  if (new Set(covered).size !== covered.length) return 'a cell is covered twice'
  if (covered.length === 0 || snakes.some(({ alive, body }) => alive && body.length === 0))
    return 'a body is missing'
  if (snakes.some(({ alive, outlivedBy }) => (outlivedBy !== undefined) !== (!alive && isParty(state))))
    return 'the order of crashes does not match the snakes'
  if (!state.wrap && snakes.some(({ body }) => crossesEdge(body))) return 'a snake lies across an edge'
  return null
}

export function decode({ grid, rest }: Encoded): SnakeState {
  const parsed = v.safeParse(restSchema, rest)
  if (!parsed.success) throw new Error(`Not a snake state: ${parsed.issues[0].message}`)
  const [leastLevel, wrap, playOn, elapsedMs, random, worths, snakes, skipping] = parsed.output
  const state: SnakeState = {
    snakes: snakes.map((packed, index) => unpackSnake(SEATS[index]!, packed)),
    foods: unpackFoods(grid, worths),
    leastLevel,
    wrap: wrap === 1,
    playOn: playOn === 1,
    skipping: skipping === 1,
    elapsedMs,
    random,
  }
  const flaw = flawIn(state, grid, worths)
  if (flaw !== null) throw new Error(`Not a snake state: ${flaw}`)
  return state
}
