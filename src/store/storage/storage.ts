import { randomId } from '../../base/keys.ts'
import { StoreError } from '../errors.ts'

/** Where a device keeps its stores. Every implementation passes the suite in `storage.test.ts`. */
export interface StoreStorage {
  /** Equal for the objects, in any process, that stand for one storage. A copy of the storage has another. */
  readonly place?: string
  /** Random and URL-safe. Made once per storage, even when two tabs ask at the same moment. */
  deviceId(): Promise<string>
  /**
   * Several logs of one name may be open at once, and none loses another's updates.
   * Rejects with `NEWER_FORMAT`, and touches nothing, if a later version wrote the data. May never settle.
   * A storage that calls `onAnswer` at its first sign of life is given longer to finish.
   */
  open(name: string, onAnswer?: () => void): Promise<OpenedLog>
  /** Removes all that is stored under the name. Its open logs, as in other tabs, refuse what is written from then on. */
  erase(name: string): Promise<void>
  /** All that have been opened and not erased since. */
  names?(): Promise<string[]>
  /**
   * Changes one of the device's few short settings, and resolves to the result once it is stored. It reads and writes
   * in one step, so of two racing tabs the second finds what the first wrote.
   */
  setting?(
    key: string,
    change: (stored: string | undefined) => string | undefined,
  ): Promise<string | undefined>
}

export interface OpenedLog {
  /** All that was appended so far, as one Yjs update. */
  readonly stored: Uint8Array
  readonly log: UpdateLog
}

/** The Yjs updates of one store. A log folds them together by itself, so its size follows the store's. */
export interface UpdateLog {
  /**
   * Keeps all of the updates or none, and resolves once they would survive a crash. Rejects with `STALE_LOG` if another
   * log has replaced what this one opened. `erases` says that they delete a value, whose bytes should then go soon.
   */
  append(updates: readonly Uint8Array[], erases?: boolean): Promise<void>
  /**
   * Swaps all that is stored for a document of a later generation, in one step. Rejects with `STALE_LOG` if anything was
   * stored since this log was opened. A log without this method never shrinks.
   */
  replace?(snapshot: Uint8Array): Promise<void>
  /** Reports what other processes store, until the log is closed. Tabs have a channel of their own for that. */
  follow?(follower: LogFollower): void
  /** Appends already begun still finish. It may return a promise, which is awaited. */
  // oxlint-disable-next-line typescript/no-explicit-any -- a program that wraps a log may return the result as `void`
  close(): any
}

export interface LogFollower {
  appended(updates: readonly Uint8Array[]): void
  /** The log is stale, and must be opened again. */
  replaced(): void
}

export function newerFormat(): StoreError {
  return new StoreError('NEWER_FORMAT', 'This data was stored by a newer version. Update to open it')
}

export function staleLog(): StoreError {
  return new StoreError('STALE_LOG', 'The stored document has changed, and must be read again')
}

export function closedLog(): StoreError {
  return new StoreError('STORAGE_FAILED', 'The log is closed')
}

export function totalBytes(updates: readonly Uint8Array[]): number {
  return updates.reduce((sum, update) => sum + update.length, 0)
}

/** What a row costs to load beyond its bytes. */
const ROW_BYTES = 256
const LEAST_FOLDED_BYTES = 64 * 1024
const PURGE_MS = 2000
const PURGED_BYTES_PER_MS = 4000

/** The bytes of a log's last snapshot, and the weight of the rows after it. */
interface LogSizes {
  readonly snapshot: number
  readonly appended: number
}

export function weightOf(rows: readonly Uint8Array[]): number {
  return totalBytes(rows) + ROW_BYTES * rows.length
}

export function isFoldDue({ snapshot, appended }: LogSizes): boolean {
  return appended > Math.max(LEAST_FOLDED_BYTES, snapshot)
}

/** How long after a delete its value goes: later if rewriting the store would keep the disk busy. */
export function purgeDelayMs({ snapshot }: LogSizes): number {
  return Math.max(PURGE_MS, snapshot / PURGED_BYTES_PER_MS)
}

export function randomDeviceId(): string {
  return randomId(12)
}
