import { MAX_BLOB_BYTES } from '../../net/mailbox/protocol.ts'

const KIB = 1024
const MIB = 1024 * KIB
const GIB = 1024 * MIB
export const HOUR_MS = 60 * 60_000
export const DAY_MS = 24 * HOUR_MS

export interface MailboxLimits {
  /** The largest record, which in practice is a store's snapshot. At most 128 MiB. */
  readonly recordBytes: number
  /** All the logs of one group. */
  readonly groupBytes: number
  /** All groups together. */
  readonly totalBytes: number
  /** A group's uploads that no record names yet. They count apart, so that a full group can still shrink. */
  readonly groupStagedBytes: number
  readonly totalStagedBytes: number
  /** How long such an upload is kept after its last part. */
  readonly stagedHours: number
  /** From one address. */
  readonly newGroupsPerDay: number
  /** From one address. Every 64 KiB that a request moves counts as one more. */
  readonly requestsPerSecond: number
  readonly requestBurst: number
  /** How long a group is kept after it was last read or written. */
  readonly unusedDays: number
  /** How long a group's old logs and its notice are kept after a removal. */
  readonly frozenDays: number
}

export const DEFAULT_LIMITS: MailboxLimits = {
  recordBytes: MAX_BLOB_BYTES,
  groupBytes: 256 * MIB,
  totalBytes: 8 * GIB,
  groupStagedBytes: 256 * MIB,
  totalStagedBytes: GIB,
  stagedHours: 1,
  newGroupsPerDay: 200,
  requestsPerSecond: 200,
  // Ten devices with 256 stores each may open at once, and read and write every log.
  requestBurst: 10_000,
  unusedDays: 30,
  frozenDays: 365,
}

/** What a record, an upload and a box count besides their bytes, so that tiny ones cannot fill a disk for free. */
export const RECORD_OVERHEAD = 256
export const STAGED_OVERHEAD = 4 * KIB
export const BOX_OVERHEAD = KIB

export const BYTES_PER_REQUEST = 64 * KIB
/** Memory for requests and answers that are under way: of an address, and of the process. */
export const MAX_ADDRESS_OPEN_BYTES = 64 * MIB
export const MAX_TOTAL_OPEN_BYTES = 256 * MIB
export const OPEN_REQUEST_BYTES = 16 * KIB

/** A connection may be silent this long within a request, and a whole request may take that long: 1 MiB at 28 kbit/s. */
export const IDLE_MS = 30_000
export const REQUEST_MS = 5 * 60_000
/** How long a request waits for the database. */
export const DATABASE_MS = 5000
export const SWEEP_INTERVAL_MS = 10_000
