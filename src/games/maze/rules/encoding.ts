import * as v from 'valibot'
import { SEATS, type BySeat, type Encoded, type Heading, type Json, type Seat } from '../../../match/game.ts'
import { HEADINGS, type Cell } from '../../kit/grid.ts'
import { MAX_RANDOM } from '../../kit/random.ts'
import { natural, upTo } from '../../kit/schemas.ts'
import { HOLD, LIVES, READY } from './arcade-rules.ts'
import { layoutOf, levelOf, LEVELS } from './levels.ts'
import { NAP } from './monsters/arcade.ts'
import {
  BEATS,
  freePlayers,
  isArcade,
  MONSTER_COUNTS,
  OPENING_NAP,
  type Arcade,
  type ArcadeState,
  type MazeState,
  type Player,
} from './state.ts'

const PELLET = '0'
const WALL = '1'
const MONSTER = '3'
const EMPTY = '4'
const PLAYER: BySeat<string> = { A: '2', B: '5', C: '6', D: '7' }

/** 0 stands for no heading. */
const HEADING_DIGITS = [0, ...HEADINGS] as const

function headingOf(digit: number): Heading | null {
  return HEADINGS.find((heading) => heading === digit) ?? null
}

const flag = upTo(1)
/** Heading, frightened and sleep. */
const packedMind = v.strictTuple([v.picklist(HEADING_DIGITS), flag, upTo(NAP)])

/** Level, A's lives, B's lives, clock, hold, power, flipped, minds, and with more players the lot and C's and D's lives. */
const packedArcade = v.strictTuple([
  upTo(LEVELS.length, 1),
  upTo(LIVES),
  upTo(LIVES),
  natural,
  upTo(HOLD),
  natural,
  flag,
  v.array(packedMind),
  v.optional(v.strictTuple([upTo(SEATS.length - 1), upTo(LIVES), v.nullable(upTo(LIVES))])),
])

type PackedArcade = v.InferOutput<typeof packedArcade>

function packArcade({ level, lives, lot, clock, hold, power, flipped, minds }: Arcade): Json {
  const packed = minds.map(({ heading, frightened, sleep }): v.InferOutput<typeof packedMind> => [
    heading ?? 0,
    Number(frightened),
    sleep,
  ])
  const { A = 0, B = 0, C = 0, D = null } = lives
  const party = lot === undefined ? [] : [[lot, C, D]]
  return [level, A, B, clock, hold, power, Number(flipped), packed, ...party]
}

function unpackArcade([level, A, B, clock, hold, power, flipped, packed, party]: PackedArcade): Arcade {
  const minds = packed.map(([digit, fright, sleep]) => ({
    heading: headingOf(digit),
    frightened: fright === 1,
    sleep,
  }))
  const arcade = { level, lives: { A, B }, clock, hold, power, flipped: flipped === 1, minds }
  if (!party) return arcade
  const [lot, C, D] = party
  return { ...arcade, lives: { A, B, C, ...(D !== null && { D }) }, lot }
}

/** What makes the Arcade part of a state impossible, if anything does. */
function flawInArcade({ arcade, monsters, players, pellets }: ArcadeState): string | null {
  const { lives, lot, clock, hold, power, minds } = arcade
  const level = levelOf(arcade)
  const stopped = hold > READY
  if (minds.length !== monsters.length) return 'the monsters and their minds differ in number'
  if (clock >= level.scatter + level.chase || power > level.power) return 'a timer is out of range'
  if (power === 0 && minds.some((mind) => mind.frightened)) return 'a monster is frightened of nothing'
  if (SEATS.slice(players.length).some((seat) => lives[seat])) return 'an empty seat has lives'
  if (lot === undefined ? players.length > 2 : players.length <= Math.max(2, lot))
    return 'the lot does not fit the players'
  if (players.some(({ seat, caught }) => (lives[seat] ? caught && !stopped : !caught))) {
    return 'the lives do not match the players on the board'
  }
  if (pellets.size === 0 && !stopped) return 'play goes on in a cleared maze'
  return null
}

/** The heading and the kept turn as two decimal digits, with 0 for none. */
const steering = v.picklist(
  HEADING_DIGITS.flatMap((tens) => HEADING_DIGITS.map((units) => tens * 10 + units)),
)
/** Cell, score and steering. A player whom the grid does not show has been caught. */
const packedPlayer = v.strictTuple([natural, natural, steering])
/** Twice the cell, plus one if the monster hides a pellet. The grid shows neither the pellet nor which monster it is. */
const packedMonsters = v.array(natural)
/**
 * Beat, generator, monsters, seat A, seat B or 0, and then what Arcade adds, or Classic's nap while it lasts.
 * Seats C and D come last, and a nap that is over is then 0.
 */
const restSchema = v.strictTuple([
  upTo(BEATS - 1),
  upTo(MAX_RANDOM),
  packedMonsters,
  packedPlayer,
  v.union([packedPlayer, v.literal(0)]),
  v.optional(v.union([packedArcade, upTo(OPENING_NAP)])),
  v.optional(v.pipe(v.array(packedPlayer), v.minLength(1), v.maxLength(2))),
])

type PackedPlayer = v.InferOutput<typeof packedPlayer>

function gridOf(state: MazeState): string {
  const layout = layoutOf(state)
  const digits = Array.from({ length: layout.rows * layout.columns }, (_, cell): string =>
    layout.floor.has(cell) ? EMPTY : WALL,
  )
  for (const cell of state.pellets) digits[cell] = PELLET
  for (const { cell, seat } of freePlayers(state)) digits[cell] = PLAYER[seat]
  for (const cell of state.monsters) digits[cell] = MONSTER
  return digits.join('')
}

function packPlayer(player: Player | undefined): PackedPlayer | 0 {
  return player ? [player.cell, player.score, (player.heading ?? 0) * 10 + (player.keptTurn ?? 0)] : 0
}

export function encode(state: MazeState): Encoded {
  const monsters = state.monsters.map((cell) => cell * 2 + Number(state.pellets.has(cell)))
  const [a, b, ...others] = state.players
  const mode = state.arcade ? packArcade(state.arcade) : state.nap
  const extra = others.length > 0 ? [mode, others.map(packPlayer)] : mode === 0 ? [] : [mode]
  return {
    grid: gridOf(state),
    rest: [state.beat, state.random, monsters, packPlayer(a), packPlayer(b), ...extra],
  }
}

function unpackPlayer(seat: Seat, [cell, score, digits]: PackedPlayer, grid: string): Player {
  const heading = headingOf(Math.floor(digits / 10))
  return { seat, cell, score, heading, keptTurn: headingOf(digits % 10), caught: grid[cell] !== PLAYER[seat] }
}

function monsterCell(packed: number): Cell {
  return Math.floor(packed / 2)
}

/** What makes a state impossible, if anything does. */
function flawIn(state: MazeState, grid: string): string | null {
  const { monsters, players, pellets } = state
  const layout = layoutOf(state)
  const actors = [...monsters, ...players.map((player) => player.cell)]
  const eaten = players.reduce((sum, player) => sum + player.score, 0)
  if (!MONSTER_COUNTS.some((count) => count === monsters.length)) return 'the number of monsters is wrong'
  if (new Set(monsters).size !== monsters.length) return 'two monsters share a cell'
  if (!actors.every((cell) => layout.floor.has(cell))) return 'someone is off the floor'
  if (gridOf(state) !== grid) return 'the grid does not match the maze and those in it'
  if (isArcade(state)) return flawInArcade(state)
  if (eaten + pellets.size > layout.floor.size - players.length) return 'there are too many points'
  return null
}

export function decode({ grid, rest }: Encoded): MazeState {
  const parsed = v.safeParse(restSchema, rest)
  if (!parsed.success) throw new Error(`Not a maze state: ${parsed.issues[0].message}`)
  const [beat, random, monsters, a, b, extra, others = []] = parsed.output
  if (b === 0 && others.length > 0) throw new Error('Not a maze state: seat B is missing')
  const arcade = typeof extra === 'object' ? unpackArcade(extra) : null

  const shownPellets = [...layoutOf({ arcade }).floor].filter((cell) => grid[cell] === PELLET)
  const hiddenPellets = monsters.filter((packed) => packed % 2 === 1).map(monsterCell)
  const state: MazeState = {
    pellets: new Set([...shownPellets, ...hiddenPellets]),
    players: (b === 0 ? [a] : [a, b, ...others]).map((packed, index) =>
      unpackPlayer(SEATS[index]!, packed, grid),
    ),
    monsters: monsters.map(monsterCell),
    beat,
    nap: typeof extra === 'number' ? extra : 0,
    random,
    arcade,
  }
  const flaw = flawIn(state, grid)
  if (flaw !== null) throw new Error(`Not a maze state: ${flaw}`)
  return state
}
