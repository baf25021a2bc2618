import * as v from 'valibot'
import type { Encoded, Json } from '../../../match/game.ts'
import { natural } from '../../kit/schemas.ts'
import { pictureSchema, SIZES, type Player, type PuzzleState } from './state.ts'
import { isPermutation, isSolvable, type Tiles } from './tiles.ts'

const RADIX = 36

const playerSchema = v.tuple([
  natural,
  pictureSchema,
  v.boolean(),
  v.boolean(),
  v.optional(v.boolean(), false),
])
const restSchema = v.tuple([v.string(), natural, v.boolean(), playerSchema, v.nullable(playerSchema)])

export function encodeTiles(tiles: Tiles): string {
  return tiles.map((tile) => tile.toString(RADIX)).join('')
}

function decodeTiles(text: string): Tiles {
  const tiles = Array.from(text, (digit) => parseInt(digit, RADIX))
  if (!SIZES.some((size) => size * size === tiles.length) || !isPermutation(tiles) || !isSolvable(tiles))
    throw new Error('The tiles are not those of a solvable puzzle')
  return tiles
}

function encodePlayer({ moves, picture, numbers, assisted, gaveUp }: Player): Json {
  return [moves, picture, numbers, assisted, ...(gaveUp ? [gaveUp] : [])]
}

function decodePlayer(grid: string, rest: v.InferOutput<typeof playerSchema>): Player {
  const [moves, picture, numbers, assisted, gaveUp] = rest
  return { tiles: decodeTiles(grid), moves, picture, numbers, assisted, gaveUp }
}

/** The grid is A's board and then B's, a base-36 digit a tile. */
export function encode({ start, ticks, hasPhoto, A, B }: PuzzleState): Encoded {
  return {
    grid: encodeTiles([...A.tiles, ...(B?.tiles ?? [])]),
    rest: [encodeTiles(start), ticks, hasPhoto, encodePlayer(A), B && encodePlayer(B)],
  }
}

export function decode({ grid, rest }: Encoded): PuzzleState {
  const [start, ticks, hasPhoto, A, B] = v.parse(restSchema, rest)
  if (grid.length !== start.length * (B ? 2 : 1)) throw new Error('The grid is not one board for each player')
  return {
    start: decodeTiles(start),
    ticks,
    hasPhoto,
    A: decodePlayer(grid.slice(0, start.length), A),
    B: B && decodePlayer(grid.slice(start.length), B),
  }
}
