import type { Level } from './state.ts'

const LEVEL_NAMES: Readonly<Record<Level, string>> = { easy: 'Easy', medium: 'Medium', hard: 'Hard' }

export const TEXT = {
  title: 'Gomoku',
  tagline: 'Get five in a row',
  howTo: 'Take turns to place a stone. Five in a row wins: across, down or diagonally.',
  keys: 'Arrows aim, Enter places. H hints, U takes back, Space pauses.',
  size: 'Board',
  sizeChoice: (size: number): string => `${size} × ${size}`,
  level: 'Computer',
  levels: LEVEL_NAMES,
  feat: (stones: number, level: Level | undefined): string =>
    level ? `${LEVEL_NAMES[level]} beaten in ${stones} moves` : `Won in ${stones} moves`,

  board: 'Gomoku board',
  column: (column: number): string => String.fromCharCode(65 + column),
  freePoint: (point: string): string => `${point}, free`,
  takenPoint: (point: string, name: string): string => `${point}, ${name}`,
  lastStone: 'last stone',
  winningStone: 'in the winning row',
  played: (name: string, point: string): string => `${name} played ${point}.`,

  toMove: 'To move',
  waiting: 'Waiting',
  stones: (count: number): string => `${count} ${count === 1 ? 'stone' : 'stones'}`,
  yourTurn: 'Your turn',
  turnOf: (name: string): string => `${name} to move`,
  thinking: (name: string): string => `${name} is thinking…`,
  tapAgain: (point: string): string => `Tap ${point} again to place`,
  seekingHint: 'Looking for a good move…',
  hintAt: (point: string): string => `Hint: ${point}`,
  hintFailed: 'The hint could not be worked out',
  asksTakeback: (name: string): string => `${name} asks to undo`,
  awaitingConsent: (name: string): string => `Asking ${name}…`,
  refused: 'Takeback refused',
  confirmResign: 'Give up this game?',

  place: 'Place',
  hint: 'Hint',
  undo: 'Undo',
  takeBack: 'Take back',
  allow: 'Allow',
  refuse: 'Refuse',
  resign: 'Resign',
  giveUp: 'Give up',
  playOn: 'Play on',

  five: 'Five in a row',
  full: 'The board is full',
  resigned: 'Ended by resignation',
} as const
