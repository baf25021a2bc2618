import * as v from 'valibot'
import { SEATS, type BySeat, type Game, type Heading, type Outcome, type Setup } from '../../match/game.ts'
import { headingSchema } from '../shared/grid.ts'
import { decode, encode } from './encoding.ts'
import { CLASSIC } from './layout.ts'
import { moveMonsters } from './monsters.ts'
import { movePlayers } from './players.ts'
import {
  BEATS,
  DEFAULT_MONSTERS,
  freePlayers,
  MONSTER_COUNTS,
  type MazeOptions,
  type MazeState,
  type Player,
} from './state.ts'

export const CLEARED = 'cleared'
export const CAUGHT = 'caught'

const STEP_MS = 160

function setup({ options, seed, players: count }: Setup<MazeOptions>): MazeState {
  const players = SEATS.slice(0, count).map((seat): Player => ({
    seat,
    cell: CLASSIC.playerStarts[seat],
    heading: null,
    keptTurn: null,
    score: 0,
    caught: false,
  }))
  const pellets = new Set(CLASSIC.floor)
  for (const player of players) pellets.delete(player.cell)
  const monsters = CLASSIC.monsterStarts.slice(0, options.monsters)
  return { pellets, players, monsters, beat: 0, random: seed }
}

function capture(state: MazeState): MazeState {
  const players = state.players.map((player) =>
    state.monsters.includes(player.cell) ? { ...player, caught: true } : player,
  )
  return { ...state, players }
}

function eat(state: MazeState): MazeState {
  const pellets = new Set(state.pellets)
  const players = state.players.map((player) =>
    !player.caught && pellets.delete(player.cell) ? { ...player, score: player.score + 1 } : player,
  )
  return { ...state, pellets, players }
}

/** Captures are checked after the players move and again after the monsters do, so the two never swap cells. */
function step(state: MazeState, inputs: BySeat<readonly Heading[]>): MazeState {
  if (outcome(state) !== null) return state
  const beat = (state.beat + 1) % BEATS
  const moved = eat(capture({ ...state, beat, players: movePlayers(CLASSIC, state.players, inputs) }))
  const monstersRest = beat === 0
  return monstersRest || outcome(moved) !== null ? moved : capture(moveMonsters(CLASSIC, moved))
}

function scores({ players: [a, b] }: MazeState): BySeat<number> {
  return { A: a?.score ?? 0, B: b?.score ?? 0 }
}

function outcome(state: MazeState): Outcome | null {
  const cleared = state.pellets.size === 0
  if (!cleared && freePlayers(state).length > 0) return null
  const reason = cleared ? CLEARED : CAUGHT
  if (state.players.length === 1) return { winner: cleared ? 'A' : null, reason }
  const { A, B } = scores(state)
  if (A === B) return { winner: null, reason }
  return { winner: A > B ? 'A' : 'B', reason }
}

export const maze: Game<MazeState, Heading, MazeOptions> = {
  id: 'maze',
  options: v.object({ monsters: v.optional(v.picklist(MONSTER_COUNTS), DEFAULT_MONSTERS) }),
  input: headingSchema,
  setup,
  step,
  tickMs: () => STEP_MS,
  heading: (input) => input,
  scores,
  outcome,
  encode: (state) => encode(CLASSIC, state),
  decode: (encoded) => decode(CLASSIC, encoded),
}
