import type { GameSound } from '../../games/kit/kit.ts'

export type Sound = GameSound | 'count' | 'go' | 'score' | 'win' | 'loss' | 'draw' | 'link-lost' | 'link-back'

export interface Tune {
  /** Played one after another, in semitones from the A at 440 Hz. */
  readonly notes: readonly number[]
  /** From the start of one note to the next, and how long each rings. */
  readonly stepMs: number
  readonly ringMs: number
  readonly wave: 'sine' | 'triangle'
  /** From 0 to 1. What is heard many times a second is the quietest. */
  readonly volume: number
  /** Semitones by which a note slides while it rings. */
  readonly bend?: number
  /** Milliseconds on, off, on and so forth. */
  readonly vibration?: readonly number[]
}

const CHIME = { stepMs: 90, ringMs: 220, wave: 'sine', volume: 0.2 } as const
const KNOCK = { stepMs: 0, ringMs: 90, wave: 'triangle', volume: 0.3, bend: -7 } as const
const FANFARE = { stepMs: 120, ringMs: 380, wave: 'triangle', volume: 0.2 } as const

/** The melodies keep to C major, so those that overlap still agree. */
export const TUNES: Readonly<Record<Sound, Tune>> = {
  count: { ...CHIME, notes: [3] },
  go: { ...CHIME, notes: [15], ringMs: 400, vibration: [30] },
  score: { ...CHIME, notes: [10], ringMs: 70, volume: 0.09, bend: 5 },
  win: { ...FANFARE, notes: [3, 7, 10, 15], vibration: [40, 60, 40, 60, 120] },
  loss: { ...FANFARE, notes: [3, 0, -4, -9], stepMs: 160, vibration: [200] },
  draw: { ...FANFARE, notes: [5, 3, 5], vibration: [60, 80, 60] },
  'link-lost': { ...CHIME, notes: [10, 3], stepMs: 140, vibration: [30, 60, 30] },
  'link-back': { ...CHIME, notes: [3, 10], stepMs: 140, vibration: [30] },
  place: { ...KNOCK, notes: [3], vibration: [12] },
  'rival-place': { ...KNOCK, notes: [-2], vibration: [20] },
  slide: { ...KNOCK, notes: [-5], volume: 0.2, bend: 4, vibration: [8] },
  undo: { ...CHIME, notes: [7, 3], ringMs: 110 },
  power: { ...CHIME, notes: [-2, 3, 7, 10, 15], stepMs: 45, vibration: [40] },
  level: { ...CHIME, notes: [10, 15, 19], vibration: [20, 50, 20] },
  hit: { ...KNOCK, notes: [-5], ringMs: 320, bend: -17, vibration: [120] },
  alert: { ...CHIME, notes: [14, 14], ringMs: 110, stepMs: 120, vibration: [30, 50, 30] },
}
