import * as v from 'valibot'
import { otherSeat, PAIR, type Encoded, type Json } from '../../../match/game.ts'
import { HEADINGS } from '../../kit/grid.ts'
import { upTo } from '../../kit/schemas.ts'
import {
  isOver,
  isWhole,
  LAY_MINE,
  LIMITS,
  MINES_EACH,
  STAY,
  STUN_TICKS,
  TICKS_PER_SECOND,
  type HideState,
  type Player,
} from './state.ts'
import { CELLS, FLOOR, isBorder, UNEXPLORED } from './terrain.ts'

const SEEKER = 'S'
const HIDER = 'H'

const cellSchema = upTo(CELLS.length - 1)
const minesSchema = v.pipe(v.array(cellSchema), v.maxLength(MINES_EACH))
const playerSchema = v.nullable(
  v.pipe(
    v.strictTuple([cellSchema, upTo(STUN_TICKS), upTo(MINES_EACH), minesSchema, minesSchema]),
    v.transform(([cell, stun, stock, mines, spent]): Player => ({ cell, stun, stock, mines, spent })),
  ),
)
/** A digit a tick. */
const movesSchema = v.pipe(
  v.string(),
  v.transform((digits) => Array.from(digits, Number)),
  v.array(v.picklist([STAY, ...HEADINGS, LAY_MINE])),
)
const limits = LIMITS.map((seconds) => seconds * TICKS_PER_SECOND)
const encodedSchema = v.object({
  grid: v.pipe(v.string(), v.length(CELLS.length), v.regex(/^[#.?SH]*$/)),
  rest: v.strictTuple([
    v.picklist(PAIR),
    upTo(Math.max(...limits)),
    v.picklist(limits),
    playerSchema,
    playerSchema,
    v.nullable(v.strictTuple([movesSchema, movesSchema])),
  ]),
})

function gridOf({ terrain, players, seeker }: HideState): string {
  const marks = Array.from(terrain)
  const [hiding, seeking] = [players[otherSeat(seeker)], players[seeker]]
  if (hiding) marks[hiding.cell] = HIDER
  if (seeking) marks[seeking.cell] = SEEKER
  return marks.join('')
}

function packPlayer(player: Player | null): Json {
  return player && [player.cell, player.stun, player.stock, player.mines, player.spent]
}

export function encode(state: HideState): Encoded {
  const { seeker, tick, limit, players, moves } = state
  const digits = moves && [moves.A.join(''), moves.B.join('')]
  return {
    grid: gridOf(state),
    rest: [seeker, tick, limit, packPlayer(players.A), packPlayer(players.B), digits],
  }
}

/** What makes a state impossible, if anything does. */
function flawIn(state: HideState, grid: string): string | null {
  const { terrain, tick, limit, players, moves } = state
  const shown = PAIR.flatMap((seat) => players[seat] ?? [])
  const occupied = shown.flatMap(({ cell, mines }) => [cell, ...mines])
  if (shown.length === 0 && terrain.includes(UNEXPLORED)) return 'it has no player, and only part of the map'
  if (tick > limit) return 'it is past the time limit'
  if (CELLS.some((cell) => isBorder(cell) && terrain[cell] === FLOOR)) return 'the border has a gap'
  if (occupied.some((cell) => terrain[cell] !== FLOOR)) return 'something is off the floor'
  if (gridOf(state) !== grid) return 'the grid does not match the players'
  if (shown.some(({ stock, mines }) => stock + mines.length > MINES_EACH)) return 'there are too many mines'
  if (moves === null && !isOver(state)) return null
  if (!isWhole(state) || terrain.includes(UNEXPLORED)) return 'a part of it is hidden'
  return PAIR.every((seat) => state.moves[seat].length === tick) ? null : 'the moves do not match the clock'
}

export function decode(encoded: Encoded): HideState {
  const parsed = v.safeParse(encodedSchema, encoded)
  if (!parsed.success) throw new Error(`Not a state of hide and seek: ${parsed.issues[0].message}`)
  const { grid, rest } = parsed.output
  const [seeker, tick, limit, A, B, moves] = rest
  const state: HideState = {
    terrain: grid.replaceAll(SEEKER, FLOOR).replaceAll(HIDER, FLOOR),
    seeker,
    tick,
    limit,
    players: { A, B },
    moves: moves && { A: moves[0], B: moves[1] },
  }
  const flaw = flawIn(state, grid)
  if (flaw !== null) throw new Error(`Not a state of hide and seek: ${flaw}`)
  return state
}
