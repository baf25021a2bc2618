import { forSeats, seatsOf, type BySeat, type Heading, type Seat } from '../../../match/game.ts'
import { randomBelow } from '../../kit/random.ts'
import { layoutOf, levelOf } from './levels.ts'
import { eatMonsters, moveMonsters, NAP, cellForMonster } from './monsters/arcade.ts'
import { capture, eat, freshPellets, movePlayers, playersAtStart, steer } from './players.ts'
import { BEATS, freePlayers, withArcade, type Arcade, type ArcadeState, type MazeState } from './state.ts'

type Inputs = BySeat<readonly Heading[]>

export const LIVES = 3
/** After a capture or a cleared maze the board stands still for this many steps. */
export const HOLD = 14
/** For the last steps of a hold, everyone is back at the start and can choose a first heading. */
export const READY = 8

export function isGettingReady({ arcade }: MazeState): boolean {
  return arcade !== null && arcade.hold > 0 && arcade.hold <= READY
}

/** Puts everyone at the start. Monsters differ, so a coin decides which of each pair is on the left. */
function lineUp(
  state: MazeState,
  { level, lives, lot, hold }: Pick<Arcade, 'level' | 'lives' | 'lot' | 'hold'>,
): ArcadeState {
  const { layout } = levelOf({ level })
  const [coin, random] = randomBelow(state.random, 2)
  const flipped = coin === 1
  const players = playersAtStart(layout, state.players.length, lot).map((player, index) => ({
    ...player,
    score: state.players[index]?.score ?? 0,
    caught: lives[player.seat] === 0,
  }))
  const monsters = state.monsters.map((_, index) => cellForMonster(layout.monsterStarts, index, flipped))
  const minds = monsters.map((_, index) => ({ heading: null, frightened: false, sleep: index < 2 ? 0 : NAP }))
  const pellets = level === state.arcade?.level ? state.pellets : freshPellets(layout, players)
  const arcade = { level, lives, clock: 0, hold, power: 0, flipped, minds, ...(lot !== undefined && { lot }) }
  return { pellets, players, monsters, beat: 0, nap: 0, random, arcade }
}

/** The first level, for the players and the number of monsters of another state. */
export function startArcade(state: MazeState, lot?: number): ArcadeState {
  const lives = { B: 0, ...forSeats(seatsOf(state.players.length), () => LIVES) }
  return lineUp(state, { level: 1, lives, hold: 0, ...(lot !== undefined && { lot }) })
}

function wait(state: ArcadeState, inputs: Inputs): ArcadeState {
  const level = state.arcade.level + Number(state.pellets.size === 0)
  const hold = state.arcade.hold - 1
  // Lining up forgets the turns entered so far, which were meant for the place that the player has left.
  if (hold === READY) return lineUp(state, { ...state.arcade, level, hold })
  const players = state.players.map((player) => steer(layoutOf(state), player, inputs[player.seat]))
  return withArcade({ ...state, players }, { hold })
}

/** The cycle of scatter and chase waits while a power pellet lasts. */
function passTime(state: ArcadeState): ArcadeState {
  const { clock, power, minds } = state.arcade
  const { scatter, chase } = levelOf(state.arcade)
  if (power === 0) return withArcade(state, { clock: (clock + 1) % (scatter + chase) })
  const calmed = power === 1 ? minds.map((mind) => ({ ...mind, frightened: false })) : minds
  return withArcade(state, { power: power - 1, minds: calmed })
}

function eatPellets(state: ArcadeState): ArcadeState {
  const { layout, power } = levelOf(state.arcade)
  const fed = eat(layout, state)
  if (!layout.powerCells.some((cell) => state.pellets.has(cell) && !fed.pellets.has(cell))) return fed
  const minds = fed.arcade.minds.map((mind) => ({ ...mind, heading: null, frightened: true }))
  return withArcade(fed, { power, minds })
}

/** Takes a life from whoever was caught in this step, and stops play for that or for a cleared maze. */
function settle(before: ArcadeState, after: ArcadeState): ArcadeState {
  const isFree = (seat: Seat): boolean => freePlayers(after).some((one) => one.seat === seat)
  const losers = freePlayers(before).flatMap(({ seat }) => (isFree(seat) ? [] : [seat]))
  if (losers.length === 0 && after.pellets.size > 0) return after
  const { lives } = after.arcade
  return withArcade(after, {
    lives: { ...lives, ...forSeats(losers, (seat) => (lives[seat] ?? 1) - 1) },
    hold: HOLD,
  })
}

/** As in Classic, meetings are settled after the players move and again after the monsters do. */
export function stepArcade(state: ArcadeState, inputs: Inputs): ArcadeState {
  if (state.arcade.hold > 0) return wait(state, inputs)
  const beat = (state.beat + 1) % BEATS
  const players = movePlayers(layoutOf(state), state.players, inputs)
  const moved = eatPellets(capture(eatMonsters({ ...state, beat, players })))
  const monstersStay = moved.pellets.size === 0 || freePlayers(moved).length === 0
  return settle(state, passTime(monstersStay ? moved : capture(moveMonsters(moved))))
}
