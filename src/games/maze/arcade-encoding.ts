import * as v from 'valibot'
import { natural, upTo } from '../kit/schemas.ts'
import { NAP } from './arcade-monsters.ts'
import { HOLD, LIVES, READY } from './arcade-rules.ts'
import { levelOf, LEVELS } from './levels.ts'
import { HEADING_DIGITS, headingOf } from './packing.ts'
import type { Arcade, ArcadeState } from './state.ts'

const flag = upTo(1)
/** Heading, frightened and sleep. */
const packedMind = v.strictTuple([v.picklist(HEADING_DIGITS), flag, upTo(NAP)])

/** Level, A's lives, B's lives, clock, hold, power, flipped and minds. */
export const packedArcade = v.strictTuple([
  upTo(LEVELS.length, 1),
  upTo(LIVES),
  upTo(LIVES),
  natural,
  upTo(HOLD),
  natural,
  flag,
  v.array(packedMind),
])

type PackedArcade = v.InferOutput<typeof packedArcade>

export function packArcade({ level, lives, clock, hold, power, flipped, minds }: Arcade): PackedArcade {
  const packed = minds.map(({ heading, frightened, sleep }): v.InferOutput<typeof packedMind> => [
    heading ?? 0,
    Number(frightened),
    sleep,
  ])
  return [level, lives.A, lives.B, clock, hold, power, Number(flipped), packed]
}

export function unpackArcade([level, A, B, clock, hold, power, flipped, packed]: PackedArcade): Arcade {
  const minds = packed.map(([digit, fright, sleep]) => ({
    heading: headingOf(digit),
    frightened: fright === 1,
    sleep,
  }))
  return { level, lives: { A, B }, clock, hold, power, flipped: flipped === 1, minds }
}

/** What makes the Arcade part of a state impossible, if anything does. */
export function flawInArcade({ arcade, monsters, players, pellets }: ArcadeState): string | null {
  const { lives, clock, hold, power, minds } = arcade
  const level = levelOf(arcade)
  const stopped = hold > READY
  if (minds.length !== monsters.length) return 'the monsters and their minds differ in number'
  if (clock >= level.scatter + level.chase || power > level.power) return 'a timer is out of range'
  if (power === 0 && minds.some((mind) => mind.frightened)) return 'a monster is frightened of nothing'
  if (players.length === 1 && lives.B > 0) return 'an empty seat has lives'
  if (players.some(({ seat, caught }) => (lives[seat] === 0 ? !caught : caught && !stopped))) {
    return 'the lives do not match the players on the board'
  }
  if (pellets.size === 0 && !stopped) return 'play goes on in a cleared maze'
  return null
}
