import * as v from 'valibot'
import type { Encoded, Json } from '../../../match/game.ts'
import { natural } from '../../kit/schemas.ts'
import { pictureSchema, racersOf, SIZES, type Player, type PuzzleState } from './state.ts'
import { isPermutation, isSolvable, isSolved, type Tiles } from './tiles.ts'

const RADIX = 36

const playerSchema = v.tuple([
  natural,
  pictureSchema,
  v.boolean(),
  v.boolean(),
  v.optional(v.boolean(), false),
  v.optional(natural),
])
const restSchema = v.tuple([
  v.string(),
  natural,
  v.boolean(),
  playerSchema,
  v.nullable(playerSchema),
  v.optional(playerSchema),
  v.optional(playerSchema),
])

export function encodeTiles(tiles: Tiles): string {
  return tiles.map((tile) => tile.toString(RADIX)).join('')
}

function decodeTiles(text: string): Tiles {
  const tiles = Array.from(text, (digit) => parseInt(digit, RADIX))
  if (!SIZES.some((size) => size * size === tiles.length) || !isPermutation(tiles) || !isSolvable(tiles))
    throw new Error('The tiles are not those of a solvable puzzle')
  return tiles
}

function encodePlayer({ moves, picture, numbers, assisted, gaveUp, solvedAt }: Player): Json {
  const rare = solvedAt === undefined ? (gaveUp ? [gaveUp] : []) : [gaveUp, solvedAt]
  return [moves, picture, numbers, assisted, ...rare]
}

function decodePlayer(grid: string, rest: v.InferOutput<typeof playerSchema>): Player {
  const [moves, picture, numbers, assisted, gaveUp, solvedAt] = rest
  return {
    tiles: decodeTiles(grid),
    moves,
    picture,
    numbers,
    assisted,
    gaveUp,
    ...(solvedAt !== undefined && { solvedAt }),
  }
}

/** The grid is each seat's board in turn, a base-36 digit a tile. */
export function encode(state: PuzzleState): Encoded {
  const racers = racersOf(state)
  const [A = null, B = null, ...others] = racers.map(encodePlayer)
  return {
    grid: encodeTiles(racers.flatMap(({ tiles }) => tiles)),
    rest: [encodeTiles(state.start), state.ticks, state.hasPhoto, A, B, ...others],
  }
}

export function decode({ grid, rest }: Encoded): PuzzleState {
  const [start, ticks, hasPhoto, A, B, C, D] = v.parse(restSchema, rest)
  const boards = D ? 4 : C ? 3 : B ? 2 : 1
  if (grid.length !== start.length * boards || [A, B, C, D].filter(Boolean).length !== boards)
    throw new Error('The grid is not one board for each player')
  const board = (index: number): string => grid.slice(index * start.length, (index + 1) * start.length)
  const state = {
    start: decodeTiles(start),
    ticks,
    hasPhoto,
    A: decodePlayer(board(0), A),
    B: B && decodePlayer(board(1), B),
    ...(C && { C: decodePlayer(board(2), C) }),
    ...(D && { D: decodePlayer(board(3), D) }),
  }
  if (
    racersOf(state).some(
      ({ tiles, solvedAt }) => (solvedAt !== undefined) !== (boards > 2 && isSolved(tiles)),
    )
  )
    throw new Error('The finishing times do not match the boards')
  return state
}
