import * as v from 'valibot'
import { defineGame } from '../../../match/define-game.ts'
import {
  forSeats,
  LEFT,
  RIGHT,
  SEATS,
  seatsOf,
  UP,
  type BySeat,
  type Heading,
  type Outcome,
  type PlayerCount,
  type Seat,
  type Setup,
  type SomeSeats,
} from '../../../match/game.ts'
import { cellAt, headingSchema, opposite, shifted, type Cell } from '../../kit/grid.ts'
import { dealStarts, rankedOutcome } from '../../kit/party.ts'
import { randomBelow } from '../../kit/random.ts'
import { decode, encode } from './encoding.ts'
import {
  cellAhead,
  CELLS,
  FASTER,
  FIELD,
  FOOD_COLOURS,
  isParty,
  LEAST_WORTH,
  isOut,
  levelOf,
  LEVELS,
  MOST_WORTH,
  OWN_COLOUR,
  SKIP,
  snakeOf,
  TOP_LEVEL,
  type Food,
  type Snake,
  type SnakeInput,
  type SnakeOptions,
  type SnakeState,
} from './state.ts'

export const CRASHED = 'crashed'
export const BOTH_CRASHED = 'both-crashed'
export const ON_POINTS = 'on-points'
export const OVERTAKEN = 'overtaken'
export const FILLED = 'filled'

export const FOODS_AT_ONCE = 4

/** Of the head. */
type Start = readonly [row: number, column: number, heading: Heading]

// prettier-ignore
const STARTS: Readonly<Record<PlayerCount, readonly Start[]>> = {
  1: [[8, 15, UP]],
  2: [[8, 10, UP], [8, 20, UP]],
  3: [[8, 6, UP], [8, 15, UP], [8, 23, UP]],
  4: [[11, 5, RIGHT], [11, 24, LEFT], [4, 5, RIGHT], [4, 24, LEFT]],
}

/** The tick rate at level 1. Level n is n times as fast. */
const SLOWEST_TICK_MS = 600

/** What a snake is about to do. All moves are worked out from the old state before any is made. */
interface Move {
  readonly snake: Snake
  readonly target: Cell | null
  readonly meal: Food | undefined
  /** The cells that it still covers after the step: the tail leaves unless it eats. */
  readonly kept: readonly Cell[]
}

function newSnake([row, column, heading]: Start, index: number): Snake {
  const body = [0, 1, 2].map((back) => cellAt(FIELD, shifted({ row, column }, heading, -back)))
  return { seat: SEATS[index]!, body, colours: body.map(() => OWN_COLOUR), heading, score: 0, alive: true }
}

export function withFoodAt(state: SnakeState, cell: Cell): SnakeState {
  const [hue, afterHue] = randomBelow(state.random, FOOD_COLOURS)
  const [extra, random] = randomBelow(afterHue, MOST_WORTH - LEAST_WORTH + 1)
  const foods = [...state.foods, { cell, colour: hue + 1, worth: LEAST_WORTH + extra }]
  return { ...state, random, foods: foods.sort((first, second) => first.cell - second.cell) }
}

/** Draws from a list of the free cells, because guessing until one is free never ends on a full field. */
function restocked(state: SnakeState): SnakeState {
  if (state.foods.length >= FOODS_AT_ONCE) return state
  const taken = new Set([...state.snakes.flatMap(({ body }) => body), ...state.foods.map(({ cell }) => cell)])
  const free = Array.from({ length: CELLS }, (_, cell) => cell).filter((cell) => !taken.has(cell))
  const [index, random] = randomBelow(state.random, Math.max(1, free.length))
  const cell = free[index]
  return cell === undefined ? state : restocked(withFoodAt({ ...state, random }, cell))
}

function setup({ options, players, seed }: Setup<SnakeOptions>): SnakeState {
  const [lot, random] = players > 2 ? randomBelow(seed, players) : [null, seed]
  const snakes = (lot === null ? STARTS[players] : dealStarts(STARTS, players, lot)).map(newSnake)
  const { level, wrap, playOn } = options
  return restocked({
    snakes,
    foods: [],
    leastLevel: level,
    wrap,
    playOn,
    skipping: false,
    elapsedMs: 0,
    random,
  })
}

export function isTurn(from: Heading, to: Heading): boolean {
  return to !== from && to !== opposite(from)
}

function plan(state: SnakeState, snake: Snake, inputs: readonly SnakeInput[]): Move {
  if (!snake.alive) return { snake, target: null, meal: undefined, kept: snake.body }
  const turn = inputs
    .filter((input) => typeof input === 'number')
    .find((input) => isTurn(snake.heading, input))
  const heading = turn ?? snake.heading
  const target = cellAhead(state, snake.body[0], heading)
  const meal = state.foods.find(({ cell }) => cell === target)
  return { snake: { ...snake, heading }, target, meal, kept: meal ? snake.body : snake.body.slice(0, -1) }
}

function carryOut(move: Move, moves: readonly Move[]): Snake {
  const { snake, target, meal, kept } = move
  const blocked = (cell: Cell): boolean =>
    moves.some((other) => other.kept.includes(cell) || (other !== move && other.target === cell))
  if (target === null || blocked(target)) {
    // It stays where it was, but its tail still makes way for a rival who counted on that.
    const body = moves.some((other) => other !== move && other.target === snake.body.at(-1))
      ? kept
      : snake.body
    return { ...snake, body, colours: snake.colours.slice(0, body.length), alive: false }
  }
  const body = [target, ...kept]
  if (!meal) return { ...snake, body }
  return { ...snake, body, colours: [...snake.colours, meal.colour], score: snake.score + meal.worth }
}

/** Notes, on each snake that has just crashed, how many go on. */
function withOrderOfCrashes(snakes: readonly Snake[]): Snake[] {
  const outlivedBy = snakes.filter(({ alive }) => alive).length
  return snakes.map((snake) => (snake.alive ? snake : { outlivedBy, ...snake }))
}

/** The crash that ends a match stays on the field. */
function withDeadAsFood(state: SnakeState): SnakeState {
  if (state.snakes.filter(({ alive }) => alive).length < (state.playOn ? 1 : 2)) return state
  const deadCells = state.snakes.flatMap(({ alive, body }) => (alive ? [] : body))
  const snakes = state.snakes.map((snake) => (snake.alive ? snake : { ...snake, body: [], colours: [] }))
  return deadCells.reduce(withFoodAt, { ...state, snakes })
}

function tickMs(state: SnakeState): number {
  return Math.round(SLOWEST_TICK_MS / levelOf(state))
}

function step(state: SnakeState, inputs: BySeat<readonly SnakeInput[]>): SnakeState {
  if (outcome(state)) return state
  const moves = state.snakes.map((snake) => plan(state, snake, inputs[snake.seat]))
  const moved = moves.map((move) => carryOut(move, moves))
  const snakes = isParty(state) ? withOrderOfCrashes(moved) : moved
  const hurried = state.snakes.some(({ seat, alive }) => alive && inputs[seat].includes(FASTER))
  const skipped = state.snakes.some(({ seat, alive }) => !alive && inputs[seat].includes(SKIP))
  // Among three or four, whoever is out has no say in the others' speed.
  const skipping = state.skipping || (skipped && !isParty(state))
  const leastLevel = hurried ? Math.min(TOP_LEVEL, levelOf(state) + 1) : state.leastLevel
  return restocked(
    withDeadAsFood({
      ...state,
      snakes,
      foods: state.foods.filter(({ cell }) => !snakes.some(({ body }) => body[0] === cell)),
      leastLevel: skipping ? TOP_LEVEL : leastLevel,
      skipping,
      elapsedMs: state.elapsedMs + tickMs(state),
    }),
  )
}

/** A snake that seems to crash waits where it is: a late turn, its own or a rival's, may save it. */
function maskPrediction(shown: SnakeState, guess: SnakeState): SnakeState {
  const waiting = shown.snakes.filter(({ seat, alive }) => alive && !snakeOf(guess, seat)?.alive)
  const snakes = guess.snakes.map((snake) => waiting.find(({ seat }) => seat === snake.seat) ?? snake)
  const foods = guess.foods.filter(({ cell }) => !waiting.some(({ body }) => body.includes(cell)))
  return { ...guess, snakes, foods }
}

function scores(state: SnakeState): SomeSeats<number> {
  return forSeats(seatsOf(Math.max(2, state.snakes.length)), (seat) => snakeOf(state, seat)?.score ?? 0)
}

function leader(state: SnakeState): Seat | null {
  const { A = 0, B = 0 } = scores(state)
  return A === B ? null : A > B ? 'A' : 'B'
}

function byPoints(a: Snake, b: Snake): number {
  return b.score - a.score
}

/** Those who crash in one step are equal. Those still moving differ only on a full field, by their points. */
function bySurvival(a: Snake, b: Snake): number {
  return (a.outlivedBy ?? -1) - (b.outlivedBy ?? -1) || (a.alive ? byPoints(a, b) : 0)
}

function partyOutcome({ snakes, foods, playOn }: SnakeState): Outcome | null {
  const ended = (reason: string): Outcome => rankedOutcome(snakes, reason, playOn ? byPoints : bySurvival)
  const [last, another] = snakes.filter(({ alive }) => alive)
  if (!last) return ended(playOn ? ON_POINTS : BOTH_CRASHED)
  if (!another && !playOn) return ended(CRASHED)
  // No place can change once the last snake leads, so the others need not wait for its crash.
  if (!another && snakes.every((snake) => snake === last || snake.score < last.score)) return ended(OVERTAKEN)
  return foods.length === 0 ? ended(FILLED) : null
}

function outcome(state: SnakeState): Outcome | null {
  if (isParty(state)) return partyOutcome(state)
  const { snakes, foods } = state
  const wrecks = snakes.filter(({ alive, body }) => !alive && body.length > 0).length
  if (state.skipping && snakes.some(({ seat, alive }) => alive && seat === leader(state)))
    return { winner: leader(state), reason: OVERTAKEN }
  if (wrecks === 0) return foods.length === 0 ? { winner: leader(state), reason: FILLED } : null
  if (wrecks === 2) return { winner: null, reason: BOTH_CRASHED }
  if (snakes.some(({ body }) => body.length === 0)) return { winner: leader(state), reason: ON_POINTS }
  return { winner: snakes.find(({ alive }) => alive)?.seat ?? null, reason: CRASHED }
}

export const snakeGame = defineGame<SnakeState, SnakeInput, SnakeOptions>({
  id: 'snake',
  players: { min: 1, max: 4 },
  options: v.object({ level: v.picklist(LEVELS), wrap: v.boolean(), playOn: v.boolean() }),
  input: v.union([headingSchema, v.picklist([FASTER, SKIP])]),
  setup,
  step,
  maskPrediction,
  tickMs,
  heading: (input) => (typeof input === 'number' ? input : undefined),
  scores,
  isDone: isOut,
  outcome,
  encode,
  decode,
})
