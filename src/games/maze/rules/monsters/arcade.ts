// Arcade's monsters scatter, chase, flee and sleep. `strategies.ts` says how each one chases.
import type { Cell } from '../../../kit/grid.ts'
import { pick } from '../../../kit/random.ts'
import { mirror } from '../arcade-mazes.ts'
import { isScattering, layoutOf } from '../levels.ts'
import { cheapest, stepsTo } from '../paths.ts'
import { BEATS, freePlayers, withArcade, type ArcadeState, type Mind } from '../state.ts'
import { bestMovesOnward, chaser, STRATEGIES, type Move, type Mover } from './strategies.ts'

const MONSTER_POINTS = 20
/** The steps that a monster sleeps after it is eaten, and that the second pair waits at the start. */
export const NAP = 16
/** An eaten monster comes back at least this many steps from every player. */
const SAFE_DISTANCE = 5

// Chance settles every tie, because any fixed order would favour one side of the maze.

/** Picks a monster's cell from a list with one for each monster, mirrored if the pairs have changed sides. */
export function cellForMonster(cells: readonly Cell[], index: number, flipped: boolean): Cell {
  const cell = cells[index]
  if (cell === undefined) throw new RangeError(`The maze has no place for monster ${index}`)
  return flipped ? mirror(cell) : cell
}

function stepsToPlayer(state: ArcadeState, from: Cell): number {
  return Math.min(...freePlayers(state).map(({ cell }) => stepsTo(layoutOf(state), cell)(from)))
}

function movesOf(state: ArcadeState, index: number, cell: Cell, { heading, frightened }: Mind): Move[] {
  const layout = layoutOf(state)
  const players = freePlayers(state)
  const others = state.monsters.filter((other) => other !== cell)
  const blocked = frightened ? [...others, ...players.map((player) => player.cell)] : others
  const mover: Mover = { layout, cell, heading, blocked }
  if (frightened) return bestMovesOnward(mover, (next) => -stepsToPlayer(state, next))
  if (isScattering(state.arcade)) {
    return bestMovesOnward(
      mover,
      stepsTo(layout, cellForMonster(layout.powerCells, index, state.arcade.flipped)),
    )
  }
  const nearest = cheapest(players, (player) => stepsTo(layout, player.cell)(cell))
  return nearest.flatMap((prey) => (STRATEGIES[index] ?? chaser)(mover, prey))
}

function withMonster(state: ArcadeState, index: number, cell: Cell, mind: Mind): ArcadeState {
  const monsters = state.monsters.map((other, at) => (at === index ? cell : other))
  const minds = state.arcade.minds.map((other, at) => (at === index ? mind : other))
  return withArcade({ ...state, monsters }, { minds })
}

function moveMonster(state: ArcadeState, cell: Cell, index: number): ArcadeState {
  const mind = state.arcade.minds[index]
  if (!mind) return state
  if (mind.sleep > 0) return withMonster(state, index, cell, { ...mind, sleep: mind.sleep - 1 })
  const rests = state.beat % (mind.frightened ? 2 : BEATS) === 0
  if (rests) return state
  const [move, random] = pick(movesOf(state, index, cell, mind), state.random)
  return move
    ? withMonster({ ...state, random }, index, move.cell, { ...mind, heading: move.heading })
    : state
}

/** Monsters move in turn, and never into each other's cells. */
export function moveMonsters(state: ArcadeState): ArcadeState {
  return state.monsters.reduce(moveMonster, state)
}

/** An eaten monster never leaves the board: it is at once asleep in the safe, free cell nearest its start. */
function sendHome(state: ArcadeState, index: number): ArcadeState {
  const layout = layoutOf(state)
  const home = cellForMonster(layout.monsterStarts, index, state.arcade.flipped)
  const safe = [...layout.floor].filter(
    (cell) => !state.monsters.includes(cell) && stepsToPlayer(state, cell) >= SAFE_DISTANCE,
  )
  const [cell = home, random] = pick(cheapest(safe, stepsTo(layout, home)), state.random)
  return withMonster({ ...state, random }, index, cell, { heading: null, frightened: false, sleep: NAP })
}

export function eatMonsters(state: ArcadeState): ArcadeState {
  return state.monsters.reduce((current, cell, index) => {
    const eater = freePlayers(current).find((player) => player.cell === cell)
    if (!eater || !current.arcade.minds[index]?.frightened) return current
    const players = current.players.map((player) =>
      player === eater ? { ...player, score: player.score + MONSTER_POINTS } : player,
    )
    return sendHome({ ...current, players }, index)
  }, state)
}
