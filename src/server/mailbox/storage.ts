import type { LogState, Refusal } from '../../net/mailbox/protocol.ts'
import { DAY_MS, HOUR_MS, type MailboxLimits } from './limits.ts'

/** One request's way into a box. */
export interface Visit {
  /** The hash of the token. */
  readonly box: string
  /** Milliseconds since 1970. */
  readonly now: number
}

export interface NewRecord {
  readonly log: string
  readonly id: string
  /** The head that the writer expects, or undefined for a log that must not exist. */
  readonly after: string | undefined
  readonly data: Buffer
  readonly blob: string | undefined
  /** Whether it takes the place of the whole log. */
  readonly replaces: boolean
}

export interface Part {
  readonly blob: string
  readonly offset: number
  /** Of the whole blob. */
  readonly size: number
  readonly data: Buffer
}

export interface NewNotice {
  readonly data: Buffer
  /** Makes it depend on this log's head being `after`. */
  readonly log: string | undefined
  readonly after: string | undefined
}

export interface StoredListing {
  readonly notice: Buffer | null
  readonly logs: Record<string, LogState>
}

export interface StoredRecord {
  readonly id: string
  readonly data: Buffer
  readonly blob?: { readonly name: string; readonly size: number }
}

export interface StoredPage {
  readonly log: LogState | null
  readonly fromStart: boolean
  readonly records: readonly StoredRecord[]
}

export interface Usage {
  readonly boxes: number
  readonly bytes: number
  readonly stagedBytes: number
}

/** Why a write changed nothing. `no-box` means that it may succeed after `create`. */
export type Declined = Extract<Refusal, 'conflict' | 'missing' | 'frozen' | 'full'> | 'no-box'

/**
 * Where boxes are kept. Each call is atomic, also among processes, and a write is durable when it resolves. Every call
 * with a `Visit` counts as use of the box. A call rejects only if the database fails, and then within seconds.
 * Names and sizes have been validated.
 */
export interface MailboxStorage {
  /** Makes an empty box, unless there is one. */
  create(visit: Visit): Promise<'created' | 'full'>
  list(visit: Visit): Promise<StoredListing>
  read(visit: Visit, log: string, after: string | undefined): Promise<StoredPage>
  /** A write that takes no more room than it frees is never `full`. */
  write(visit: Visit, record: NewRecord): Promise<LogState | Declined>
  readBlob(visit: Visit, blob: string, offset: number, length: number): Promise<Buffer | 'missing'>
  /** Resolves to how much of the blob is held. It is *staged* until a record names it. */
  writePart(visit: Visit, part: Part): Promise<number | Declined>
  /** Resolves to the notice in the slot. It is never `full`, since a lost phone must be shut out regardless. */
  freeze(visit: Visit, notice: NewNotice): Promise<Buffer | Declined>
  /** Deletes up to `SWEEP_BATCH` expired boxes and as many abandoned blobs, and resolves to how many. */
  expire(now: number): Promise<{ boxes: number; blobs: number }>
  /** Removes from the disk what has been deleted, where the database lets us. */
  scrub(): Promise<void>
  usage(): Promise<Usage>
  close(): Promise<void>
}

export const SWEEP_BATCH = 50

/** The moments at which things expire if they are used `now`. */
export function deadlines(now: number, { unusedDays, frozenDays, stagedHours }: MailboxLimits) {
  const unused = Math.ceil(now + unusedDays * DAY_MS)
  return {
    unused,
    /** A box that would expire before `unused` gets this. The extra hour spares most reads a write. */
    renewed: unused + HOUR_MS,
    frozen: Math.ceil(now + frozenDays * DAY_MS),
    staged: Math.ceil(now + stagedHours * HOUR_MS),
  }
}
