import type { GameKit, OptionField } from '../kit/kit.ts'
import { MAX_RANDOM } from '../kit/random.ts'
import { HideBoard } from './board.tsx'
import { HideBot } from './bot.ts'
import { hideCues } from './cues.ts'
import { FOUND, hide } from './rules.ts'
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
} from './state.ts'
import { TEXT } from './text.ts'

const MINE_KEY = { action: 'mine', hand: 'right' } as const

const roleField: Omit<OptionField, 'label'> = {
  key: 'role',
  choices: ROLES.map((role) => ({ value: role, label: TEXT.roles[role] })),
  initial: ROLES[0],
}

export const hideKit: GameKit<HideState, HideInput, HideOptions> = {
  game: hide,
  // The match's seed is public, and would tell where the bot is going.
  createBot: () => new HideBot(Math.floor(Math.random() * MAX_RANDOM)).play,
  howTo: TEXT.howTo,
  lineups: ['bot'],
  optionFields: [
    { ...roleField, label: TEXT.ownRole, offered: (lineup) => lineup === 'bot' },
    { ...roleField, label: TEXT.hostRole, offered: (lineup) => lineup !== 'bot' },
    {
      key: 'seconds',
      label: TEXT.limit,
      choices: LIMITS.map((seconds) => ({ value: seconds, label: TEXT.seconds(seconds) })),
      initial: DEFAULT_LIMIT,
    },
    {
      key: 'map',
      label: TEXT.map,
      choices: MAPS.map((map) => ({ value: map, label: TEXT.maps[map] })),
      initial: MAPS[0],
    },
  ],
  controls: {
    pad: true,
    swipe: true,
    repeat: true,
    actionKeys: { KeyE: MINE_KEY, Enter: MINE_KEY },
    faceButtons: { bottom: MINE_KEY.action },
    keyHint: TEXT.keys,
  },
  Board: HideBoard,
  cues: hideCues,
  describeSeat: ({ state }, seat) => TEXT.roles[roleOf(state, seat)],
  describeOutcome: ({ reason }, { tick }) =>
    (reason === FOUND ? TEXT.found : TEXT.timeUp)(tick / TICKS_PER_SECOND),
  /** In milliseconds: how long the hider lasted, or how much time the seeker had left. */
  finalScore({ state, seat }) {
    const { tick, limit } = state
    if (roleOf(state, seat) === 'hider') return { category: 'hider', value: tick * TICK_MS }
    const category = `seeker-${limit / TICKS_PER_SECOND}`
    return isCaught(state) ? { category, value: (limit - tick) * TICK_MS } : null
  },
}
