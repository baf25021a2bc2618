import * as v from 'valibot'
import type { KeyValues, Transaction, Value } from '../../store/types.ts'
import {
  bySeat,
  otherSeat,
  PAIR,
  SEATS,
  type SomeSeats,
  type BySeat,
  type Encoded,
  type Heading,
  type Json,
  type Outcome,
  type Seat,
} from '../game.ts'
import { ABANDONED, FORFEIT } from '../view.ts'
import { InputLog } from './input-log.ts'
import * as records from './schemas.ts'
import type { MatchRecord, PlayedInput, QueuedInput, Run, Status } from './schemas.ts'

export const STORE_NAME = 'distributed_db'

const HEADING_KEYS = bySeat((seat) => `player${SEATS.indexOf(seat) + 1}_d`)
const BOARD_KEYS = [
  'array',
  'frame',
  'result',
  'run',
  ...SEATS.flatMap((seat) => [`${seat}_Score`, HEADING_KEYS[seat]]),
]
const SEAT_KEYS = SEATS.flatMap((seat) =>
  ['Inputs', 'Status', 'Holder', 'Offer'].map((key) => `${seat}_${key}`),
)
/** Those of a party, which end in its id or in a term, and the chunks of any log. */
const SUFFIXED_KEY = /^(array|frame|result|run|roster|log|pause|[A-D]_[A-Z][a-z]+)\//

/** One published tick. */
export interface Board extends Encoded {
  readonly tick: number
  /** The serial number of each seat's last input that this tick includes. */
  readonly taken: BySeat<number>
  readonly scores: SomeSeats<number>
}

/** What follows the names of the keys that the seats write, and of those that the host writes. */
interface Suffixes {
  readonly seats: string
  readonly host: string
}

export interface Inputs {
  readonly run: string
  readonly through: number
  readonly queue: readonly QueuedInput[]
}

export type Writes = Transaction<Record<string, Value>>

/** A store that knows when each key was written. */
export interface DatedKeys extends KeyValues {
  describe(key: string): { readonly time: number } | undefined
}

/** A stored value is frozen, and the same object until it changes. A tick reads most keys many times. */
const lastRead = new WeakMap<object, { readonly schema: unknown; readonly output: unknown }>()

export function read<T>(store: KeyValues, key: string, schema: v.GenericSchema<unknown, T>): T | null {
  const value = store.get(key)
  if (value === undefined) return null
  const isObject = typeof value === 'object' && value !== null
  const known = isObject ? lastRead.get(value) : undefined
  if (known?.schema === schema) return known.output as T | null
  const parsed = v.safeParse(schema, value)
  const output = parsed.success ? parsed.output : null
  if (isObject) lastRead.set(value, { schema, output })
  return output
}

/** A write counts at once, and a match plays on when it cannot be saved. */
export function write(store: KeyValues, change: (writes: Writes) => void): Promise<void> {
  return store.transact(change).catch(() => {})
}

export function readMatch(store: KeyValues): MatchRecord | null {
  return read(store, 'match', records.MatchRecord)
}

export function readSeat(store: KeyValues, deviceId: string): Seat | null {
  return read(store, deviceId, records.SeatName)
}

/** One transaction has one stamp, so of two matches started at the same moment one wins whole, seats and all. */
export function writeMatch(store: KeyValues, match: MatchRecord, seats: ReadonlyMap<string, Seat>): void {
  void write(store, (writes) => {
    for (const key of [...BOARD_KEYS, ...SEAT_KEYS, 'pause']) writes.delete(key)
    for (const [key, value] of store.entries())
      if (v.is(records.SeatName, value) || SUFFIXED_KEY.test(key)) writes.delete(key)
    for (const [deviceId, seat] of seats) writes.put(deviceId, seat)
    writes.put('match', match)
  })
}

export function putGridAndScores(writes: Writes, { grid, scores }: Board, suffix: string): void {
  const put = (name: string, value: Value | undefined): void => {
    if (value !== undefined && writes.get(name + suffix) !== value) writes.put(name + suffix, value)
  }
  put('array', grid)
  for (const seat of SEATS) put(`${seat}_Score`, scores[seat])
}

/** Field by field, since a game's outcome may have more. */
export function resultRecord(match: string, { winner, reason, places }: Outcome): Record<string, Json> {
  return { match, winner, reason, ...(places && { places }) }
}

/** The keys of one match. What is malformed, or belongs to another match, reads as absent. */
export class MatchStore {
  readonly log: InputLog
  protected readonly keys: DatedKeys
  protected readonly match: string
  readonly #suffixes: Suffixes

  constructor(keys: DatedKeys, match: string, suffixes: Suffixes = { seats: '', host: '' }) {
    this.keys = keys
    this.match = match
    this.#suffixes = suffixes
    this.log = new InputLog(keys, match, this.hostKey('log'))
  }

  board(): Board | null {
    const frame = read(this.keys, 'frame', records.Frame)
    const grid = this.keys.get('array')
    if (frame?.[0] !== this.match || typeof grid !== 'string') return null
    if (this.#hasStaleGrid()) return null
    const [, tick, A, B, rest, C, D] = frame
    const scores: Partial<Record<Seat, number>> = {}
    for (const seat of SEATS) {
      const score = this.keys.get(`${seat}_Score`)
      if (score !== undefined && v.is(records.Score, score)) scores[seat] = score
    }
    return { tick, taken: { A, B, C, D }, grid, rest, scores }
  }

  /**
   * Resolves when the board is on disk, or has failed to get there, and throws if the store refuses it. `played` goes
   * into the log in the same transaction, so that no crash can part a tick from its inputs.
   */
  publish(board: Board, outcome: Outcome | null, played?: readonly PlayedInput[]): Promise<void> {
    let refusal: Error | undefined
    const saved = write(this.keys, (writes) => {
      try {
        if (played && board.tick === 0) this.log.begin(writes)
        if (played) this.log.append(writes, played)
        this.putBoard(writes, board, outcome)
      } catch (error) {
        refusal = error as Error
        throw error
      }
    })
    if (refusal) throw refusal
    return saved
  }

  /** Takes over the log of a match so far, if it is whole. */
  copyLog(from: MatchStore): void {
    const played = from.log.read()
    if (!played) return
    void write(this.keys, (writes) => {
      this.log.begin(writes)
      this.log.append(writes, played)
    })
  }

  /**
   * A result on the board comes first: a forfeit that crossed it on the way does not take it back. Nor can a match
   * be forfeited that the other player has ended with no result.
   */
  outcome(): Outcome | null {
    const result = this.result()
    if (result) return result
    const [A, B] = [this.status('A'), this.status('B')]
    if (A.abandoned || B.abandoned) return { winner: null, reason: ABANDONED }
    if (A.forfeited === B.forfeited) return A.forfeited ? { winner: null, reason: FORFEIT } : null
    return { winner: A.forfeited ? 'B' : 'A', reason: FORFEIT }
  }

  /** When the outcome was written, by its writer's clock. A seat that has left writes nothing more. */
  endedAt(): number | null {
    const leaver = PAIR.find((seat) => this.status(seat).forfeited || this.status(seat).abandoned)
    const key = this.result() ? this.seatKey('result') : leaver && this.seatKey(`${leaver}_Status`)
    return (key && this.keys.describe(key)?.time) || null
  }

  /** Where a seat's request for a rematch or a restart stands. */
  request(seat: Seat): 'none' | 'open' | 'refused' {
    const { rematch, asked } = this.status(seat)
    if (!rematch) return 'none'
    return this.status(otherSeat(seat)).refused === asked ? 'refused' : 'open'
  }

  askRematch(seat: Seat): void {
    if (this.request(seat) !== 'open')
      this.updateStatus(seat, { rematch: true, asked: this.status(seat).asked + 1 })
  }

  declineRematch(seat: Seat): void {
    const rival = this.status(otherSeat(seat))
    this.updateStatus(seat, { rematch: false, ...(rival.rematch && { refused: rival.asked }) })
  }

  run(): Run | null {
    return this.record(this.hostKey('run'), records.Run)
  }

  setRun(run: Omit<Run, 'match'> | null): void {
    this.setRecord(this.hostKey('run'), run)
  }

  inputs(seat: Seat): Inputs {
    const stored = read(this.keys, this.seatKey(`${seat}_Inputs`), records.Inputs)
    if (stored?.[0] !== this.match) return { run: '', through: 0, queue: [] }
    const [, run, through, queue] = stored
    return { run, through, queue }
  }

  setInputs(seat: Seat, { run, through, queue }: Inputs, heading?: Heading): void {
    void write(this.keys, (writes) => {
      writes.put(this.seatKey(`${seat}_Inputs`), [this.match, run, through, queue])
      if (heading) writes.put(HEADING_KEYS[seat], heading)
    })
  }

  heading(seat: Seat): Heading | null {
    return read(this.keys, HEADING_KEYS[seat], records.HeadingNumber)
  }

  status(seat: Seat): Status {
    const blank = {
      match: this.match,
      shown: false,
      dropped: null,
      rematch: false,
      asked: 0,
      refused: null,
      left: false,
      forfeited: false,
      abandoned: false,
    }
    return this.record(this.seatKey(`${seat}_Status`), records.Status) ?? blank
  }

  /** Writes only if something differs. */
  updateStatus(seat: Seat, changes: Partial<Status>): void {
    const before = this.status(seat)
    const after = { ...before, ...changes }
    if (JSON.stringify(after) !== JSON.stringify(before))
      this.setRecord(this.seatKey(`${seat}_Status`), after)
  }

  pausedBy(): Seat | null {
    return this.record(this.seatKey('pause'), records.Pause)?.by ?? null
  }

  setPausedBy(by: Seat | null): void {
    this.setRecord(this.seatKey('pause'), by && { by })
  }

  protected putBoard(writes: Writes, board: Board, outcome: Outcome | null): void {
    const { tick, taken, rest } = board
    // A match that lost a race with this one may have written its board since the keys were reset.
    if (tick === 0) for (const key of BOARD_KEYS) writes.delete(key)
    else if (this.#hasStaleGrid()) writes.delete('array')
    const beyondPair = taken.C + taken.D > 0 ? [taken.C, taken.D] : []
    writes.put('frame', [this.match, tick, taken.A, taken.B, rest, ...beyondPair])
    putGridAndScores(writes, board, '')
    if (outcome) writes.put('result', resultRecord(this.match, outcome))
  }

  /** As the rules gave it, unlike a forfeit. */
  result(): Outcome | null {
    const result = this.record(this.seatKey('result'), records.Result)
    return (
      result && {
        winner: result.winner,
        reason: result.reason,
        ...(result.places && { places: result.places }),
      }
    )
  }

  /** A grid is written only with a frame. A later one is a stale write of another match, from a fast clock. */
  #hasStaleGrid(): boolean {
    return (this.keys.describe('array')?.time ?? 0) > (this.keys.describe('frame')?.time ?? 0)
  }

  protected seatKey(name: string): string {
    return name + this.#suffixes.seats
  }

  protected hostKey(name: string): string {
    return name + this.#suffixes.host
  }

  protected record<T extends { match: string }>(key: string, schema: v.GenericSchema<unknown, T>): T | null {
    const record = read(this.keys, key, schema)
    return record?.match === this.match ? record : null
  }

  protected setRecord(key: string, fields: Readonly<Record<string, Json>> | null): void {
    void write(this.keys, (writes) =>
      fields ? writes.put(key, { ...fields, match: this.match }) : writes.delete(key),
    )
  }
}
