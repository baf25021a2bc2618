import * as v from 'valibot'
import { defineGame } from '../../../match/define-game.ts'
import {
  type BySeat,
  type Heading,
  type Outcome,
  type PlayerCount,
  type Setup,
  type SomeSeats,
} from '../../../match/game.ts'
import { headingSchema, type Cell } from '../../kit/grid.ts'
import type { Score } from '../../kit/kit.ts'
import { rankedOutcome } from '../../kit/party.ts'
import { randomBelow } from '../../kit/random.ts'
import { startArcade, stepArcade } from './arcade-rules.ts'
import { decode, encode } from './encoding.ts'
import { CLASSIC, FAIR_MONSTER_STARTS, PARTY_MONSTER_STARTS } from './layout.ts'
import { levelOf, LEVELS } from './levels.ts'
import { moveMonsters } from './monsters/classic.ts'
import { capture, eat, freshPellets, movePlayers, playersAtStart } from './players.ts'
import {
  BEATS,
  DEFAULT_MODE,
  DEFAULT_MONSTERS,
  freePlayers,
  HEAD_START,
  isArcade,
  isOut,
  MODES,
  MONSTER_COUNTS,
  OPENING_NAP,
  STARTS,
  type MazeOptions,
  type MazeState,
  type Mode,
} from './state.ts'

export const CLEARED = 'cleared'
const CAUGHT = 'caught'

/** The tick rate of Classic. Each Arcade level has its own, in `levels.ts`. */
const CLASSIC_TICK_MS = 160

function monsterStarts(players: PlayerCount, fair: boolean): readonly Cell[] {
  if (players === 3 || players === 4) return PARTY_MONSTER_STARTS[players]
  return fair && players === 2 ? FAIR_MONSTER_STARTS : CLASSIC.monsterStarts
}

function setup({ options, seed, players: count }: Setup<MazeOptions>): MazeState {
  const [lot, random] = count > 2 ? randomBelow(seed, count) : [undefined, seed]
  const players = playersAtStart(CLASSIC, count, lot)
  const pellets = freshPellets(CLASSIC, players)
  const fair = options.start === 'fair'
  const monsters = monsterStarts(count, fair).slice(0, options.monsters)
  const nap = fair && monsters.length > 0 ? OPENING_NAP : 0
  const state: MazeState = { pellets, players, monsters, beat: 0, nap, random, arcade: null }
  return options.mode === 'arcade' ? startArcade(state, lot) : state
}

/** Captures are checked after the players move and again after the monsters do, so the two never swap cells. */
function stepClassic(state: MazeState, inputs: BySeat<readonly Heading[]>): MazeState {
  const beat = (state.beat + 1) % BEATS
  const players = movePlayers(CLASSIC, state.players, inputs)
  const allSetOff = players.every(({ heading }) => heading !== null)
  const nap = Math.max(0, Math.min(state.nap, allSetOff ? HEAD_START : OPENING_NAP) - 1)
  const moved = eat(CLASSIC, capture({ ...state, beat, nap, players }))
  const monstersRest = beat === 0 || state.nap > 0
  return monstersRest || outcome(moved) !== null ? moved : capture(moveMonsters(CLASSIC, moved))
}

function step(state: MazeState, inputs: BySeat<readonly Heading[]>): MazeState {
  if (outcome(state) !== null) return state
  return isArcade(state) ? stepArcade(state, inputs) : stepClassic(state, inputs)
}

/** A monster's next step depends on every player, so only the host can say who is caught. */
function maskPrediction(shown: MazeState, guess: MazeState): MazeState {
  // In Arcade a capture or a cleared maze stops everything, so waiting for the host costs nothing.
  if (guess.arcade) return guess.arcade.hold > (shown.arcade?.hold ?? 0) ? shown : guess
  const players = guess.players.map((player, index) => ({
    ...player,
    caught: shown.players[index]?.caught ?? false,
  }))
  return { ...guess, players }
}

function scores({ players }: MazeState): SomeSeats<number> {
  return { B: 0, ...Object.fromEntries(players.map(({ seat, score }) => [seat, score])) }
}

function outcome(state: MazeState): Outcome | null {
  const { arcade } = state
  const cleared = state.pellets.size === 0 && (arcade === null || arcade.level === LEVELS.length)
  const anyoneIn = arcade
    ? state.players.some(({ seat }) => arcade.lives[seat])
    : freePlayers(state).length > 0
  if (!cleared && anyoneIn) return null
  const reason = cleared ? CLEARED : CAUGHT
  if (state.players.length === 1) return { winner: cleared ? 'A' : null, reason }
  return rankedOutcome(state.players, reason, (a, b) => b.score - a.score)
}

export const maze = defineGame<MazeState, Heading, MazeOptions>({
  id: 'maze',
  players: { min: 1, max: 4 },
  options: v.object({
    mode: v.optional(v.picklist(MODES), DEFAULT_MODE),
    monsters: v.optional(v.picklist(MONSTER_COUNTS), DEFAULT_MONSTERS),
    start: v.exactOptional(v.picklist(STARTS)),
  }),
  input: headingSchema,
  setup,
  step,
  maskPrediction,
  tickMs: ({ arcade }) => (arcade ? levelOf(arcade).tickMs : CLASSIC_TICK_MS),
  heading: (input) => input,
  scores,
  isDone: isOut,
  outcome,
  encode,
  decode,
})

/** Scores compare only within one mode and one number of monsters. */
export function finalScoreOf({ arcade, monsters }: MazeState, score: number): Score | null {
  if (score === 0) return null
  const mode: Mode = arcade ? 'arcade' : 'classic'
  return { category: `${mode}-${monsters.length}`, value: score }
}
