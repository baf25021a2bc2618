import { inPair, otherSeat } from '../../match/game.ts'
import type { BoardView } from '../../match/view.ts'
import { cueIf, type Cue, type GameKit, type OptionField } from '../kit/kit.ts'
import { MAX_RANDOM } from '../kit/random.ts'
import { HideBot } from './bot/bot.ts'
import { FOUND, hide } from './rules/rules.ts'
import {
  DEFAULT_LIMIT,
  isCaught,
  LIMITS,
  MAPS,
  roleOf,
  ROLES,
  TICK_MS,
  TICKS_PER_SECOND,
  type HideInput,
  type HideOptions,
  type HideState,
} from './rules/state.ts'
import { HideBoard } from './ui/board.tsx'
import { words } from './words.ts'

const MINE_KEY = { action: 'mine', hand: 'right' } as const

const roleField: Omit<OptionField, 'label'> = {
  key: 'role',
  choices: ROLES.map((role) => ({ value: role, label: words.roles[role] })),
  initial: ROLES[0],
}

type View = Pick<BoardView<HideState>, 'state' | 'seat'>

/** A view holds only what its seat may know, so no sound can give an unseen rival away. */
export function hideCues({ state: before }: View, { state, seat }: View): Cue[] {
  if (!seat) return []
  const [was, own] = [before.players[inPair(seat)], state.players[inPair(seat)]]
  if (!was || !own) return []
  const rival = otherSeat(seat)
  return [
    ...cueIf(own.stock < was.stock, 'place', own.stock),
    // The tick at which a stun ends is the same in every view of it.
    ...cueIf(own.stun > was.stun, 'hit', state.tick + own.stun),
    ...cueIf(state.players[rival] !== null && before.players[rival] === null, 'alert'),
  ]
}

export const hideKit: GameKit<HideState, HideInput, HideOptions> = {
  game: hide,
  // The match's seed is public, and would tell where the bot is going.
  createBot: () => new HideBot(Math.floor(Math.random() * MAX_RANDOM)).play,
  howTo: words.howTo,
  lineups: ['bot'],
  optionFields: [
    { ...roleField, label: words.ownRole, offered: (lineup) => lineup === 'bot' },
    { ...roleField, label: words.hostRole, offered: (lineup) => lineup !== 'bot' },
    {
      key: 'seconds',
      label: words.limit,
      choices: LIMITS.map((seconds) => ({ value: seconds, label: words.seconds(seconds) })),
      initial: DEFAULT_LIMIT,
    },
    {
      key: 'map',
      label: words.map,
      choices: MAPS.map((map) => ({ value: map, label: words.maps[map] })),
      initial: MAPS[0],
    },
  ],
  controls: {
    pad: true,
    swipe: true,
    repeat: true,
    actionKeys: { KeyE: MINE_KEY, Enter: MINE_KEY },
    faceButtons: { bottom: MINE_KEY.action },
    keyHint: words.keys,
  },
  Board: HideBoard,
  cues: hideCues,
  describeSeat: ({ state }, seat) => words.roles[roleOf(state, inPair(seat))],
  describeOutcome: ({ reason }, { tick }) =>
    (reason === FOUND ? words.found : words.timeUp)(tick / TICKS_PER_SECOND),
  /** In milliseconds: how long the hider lasted, or how much time the seeker had left. */
  finalScore({ state, seat }) {
    if (!seat) return null
    const { tick, limit } = state
    if (roleOf(state, inPair(seat)) === 'hider') return { category: 'hider', value: tick * TICK_MS }
    const category = `seeker-${limit / TICKS_PER_SECOND}`
    return isCaught(state) ? { category, value: (limit - tick) * TICK_MS } : null
  },
}
