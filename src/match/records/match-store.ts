import * as v from 'valibot'
import type { KeyValues, Transaction, Value } from '../../store/types.ts'
import {
  otherSeat,
  SEATS,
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

const HEADING_KEYS: BySeat<string> = { A: 'player1_d', B: 'player2_d' }
const BOARD_KEYS = ['array', 'frame', 'A_Score', 'B_Score', 'result', 'run', HEADING_KEYS.A, HEADING_KEYS.B]
const SEAT_KEYS = SEATS.flatMap((seat) =>
  ['Inputs', 'Status', 'Holder', 'Offer'].map((key) => `${seat}_${key}`),
)

/** One published tick. */
export interface Board extends Encoded {
  readonly tick: number
  /** The serial number of each seat's last input that this tick includes. */
  readonly taken: BySeat<number>
  readonly scores: BySeat<number>
}

export interface Inputs {
  readonly run: string
  readonly through: number
  readonly queue: readonly QueuedInput[]
}

type Writes = Transaction<Record<string, Value>>

/** A store that knows when each key was written. */
export interface DatedKeys extends KeyValues {
  describe(key: string): { readonly time: number } | undefined
}

export function read<T>(store: KeyValues, key: string, schema: v.GenericSchema<unknown, T>): T | null {
  const parsed = v.safeParse(schema, store.get(key))
  return parsed.success ? parsed.output : null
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
    for (const [key, value] of store.entries()) if (value === 'A' || value === 'B') writes.delete(key)
    for (const [deviceId, seat] of seats) writes.put(deviceId, seat)
    writes.put('match', match)
  })
}

/** The keys of one match. What is malformed, or belongs to another match, reads as absent. */
export class MatchStore {
  readonly #store: DatedKeys
  readonly #match: string
  readonly log: InputLog

  constructor(store: DatedKeys, match: string) {
    this.#store = store
    this.#match = match
    this.log = new InputLog(store, match)
  }

  board(): Board | null {
    const frame = read(this.#store, 'frame', records.Frame)
    const grid = read(this.#store, 'array', v.string())
    if (frame?.[0] !== this.#match || grid === null) return null
    const [, tick, A, B, rest] = frame
    const score = (seat: Seat): number => read(this.#store, `${seat}_Score`, records.Score) ?? 0
    return { tick, taken: { A, B }, grid, rest, scores: { A: score('A'), B: score('B') } }
  }

  /**
   * Resolves when the board is on disk, or has failed to get there. `played` goes into the log in the same
   * transaction, so that no crash can part a tick from its inputs.
   */
  publish(
    { tick, taken, grid, rest, scores }: Board,
    outcome: Outcome | null,
    played?: readonly PlayedInput[],
  ): Promise<void> {
    return write(this.#store, (writes) => {
      // A match that lost a race with this one may have written its board since the keys were reset.
      if (tick === 0) for (const key of BOARD_KEYS) writes.delete(key)
      if (played && tick === 0) this.log.begin(writes)
      if (played) this.log.append(writes, played)
      writes.put('frame', [this.#match, tick, taken.A, taken.B, rest])
      for (const [key, value] of Object.entries({ array: grid, A_Score: scores.A, B_Score: scores.B })) {
        if (writes.get(key) !== value) writes.put(key, value)
      }
      if (outcome)
        writes.put('result', { match: this.#match, winner: outcome.winner, reason: outcome.reason })
    })
  }

  /** Takes over the log of a match so far, if it is whole. */
  copyLog(from: MatchStore): void {
    const played = from.log.read()
    if (!played) return
    void write(this.#store, (writes) => {
      this.log.begin(writes)
      this.log.append(writes, played)
    })
  }

  /**
   * A result on the board comes first: a forfeit that crossed it on the way does not take it back. Nor can a match
   * be forfeited that the other player has ended with no result.
   */
  outcome(): Outcome | null {
    const result = this.#record('result', records.Result)
    if (result) return { winner: result.winner, reason: result.reason }
    const [A, B] = [this.status('A'), this.status('B')]
    if (A.abandoned || B.abandoned) return { winner: null, reason: ABANDONED }
    if (A.forfeited === B.forfeited) return A.forfeited ? { winner: null, reason: FORFEIT } : null
    return { winner: A.forfeited ? 'B' : 'A', reason: FORFEIT }
  }

  /** When the outcome was written, by its writer's clock. A seat that has left writes nothing more. */
  endedAt(): number | null {
    const leaver = SEATS.find((seat) => this.status(seat).forfeited || this.status(seat).abandoned)
    const key = this.#record('result', records.Result) ? 'result' : leaver && `${leaver}_Status`
    return (key && this.#store.describe(key)?.time) || null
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
    return this.#record('run', records.Run)
  }

  setRun(run: Omit<Run, 'match'> | null): void {
    this.#setRecord('run', run)
  }

  inputs(seat: Seat): Inputs {
    const stored = read(this.#store, `${seat}_Inputs`, records.Inputs)
    if (stored?.[0] !== this.#match) return { run: '', through: 0, queue: [] }
    const [, run, through, queue] = stored
    return { run, through, queue }
  }

  setInputs(seat: Seat, { run, through, queue }: Inputs, heading?: Heading): void {
    void write(this.#store, (writes) => {
      writes.put(`${seat}_Inputs`, [this.#match, run, through, queue])
      if (heading) writes.put(HEADING_KEYS[seat], heading)
    })
  }

  heading(seat: Seat): Heading | null {
    return read(this.#store, HEADING_KEYS[seat], records.HeadingNumber)
  }

  status(seat: Seat): Status {
    const blank = {
      match: this.#match,
      shown: false,
      dropped: null,
      rematch: false,
      asked: 0,
      refused: null,
      left: false,
      forfeited: false,
      abandoned: false,
    }
    return this.#record(`${seat}_Status`, records.Status) ?? blank
  }

  /** Writes only if something differs. */
  updateStatus(seat: Seat, changes: Partial<Status>): void {
    const before = this.status(seat)
    const after = { ...before, ...changes }
    if (JSON.stringify(after) !== JSON.stringify(before)) this.#setRecord(`${seat}_Status`, after)
  }

  pausedBy(): Seat | null {
    return this.#record('pause', records.Pause)?.by ?? null
  }

  setPausedBy(by: Seat | null): void {
    this.#setRecord('pause', by && { by })
  }

  #record<T extends { match: string }>(key: string, schema: v.GenericSchema<unknown, T>): T | null {
    const record = read(this.#store, key, schema)
    return record?.match === this.#match ? record : null
  }

  #setRecord(key: string, fields: Readonly<Record<string, Json>> | null): void {
    void write(this.#store, (writes) =>
      fields ? writes.put(key, { ...fields, match: this.#match }) : writes.delete(key),
    )
  }
}

/** Attachments have a store of their own, so that one on its way holds up no tick. */
export const ATTACHMENT_STORE_NAME = 'match_attachments'

/** Returns its key. Each device keeps one attachment, so two that start a match at once do not clash. */
export function attach(store: KeyValues, deviceId: string, id: string, bytes: Uint8Array): string {
  const key = `${deviceId}/${id}`
  const earlier = store.entries(`${deviceId}/`)
  void write(store, (writes) => {
    for (const [earlierKey] of earlier) writes.delete(earlierKey)
    writes.put(key, bytes)
  })
  return key
}

export function readAttachment(store: KeyValues, key: string): Uint8Array | null {
  const bytes = store.get(key)
  return bytes instanceof Uint8Array ? bytes : null
}
