import { randomId } from '../../base/keys.ts'

/** Where a device keeps its stores. Every implementation passes the suite in `storage.test.ts`. */
export interface StoreStorage {
  /** Random and URL-safe. Made once per storage, even when two tabs ask at the same moment. */
  deviceId(): Promise<string>
  /**
   * Several logs of one name may be open at once, and none loses another's updates.
   * Rejects with `NEWER_FORMAT`, and touches nothing, if a later version wrote the data. May never settle.
   */
  open(name: string): Promise<OpenedLog>
  /** Removes all that is stored under the name. Close its logs first. */
  erase(name: string): Promise<void>
}

export interface OpenedLog {
  /** All that was appended so far, as one Yjs update. */
  readonly stored: Uint8Array
  readonly log: UpdateLog
}

/** The Yjs updates of one store. A log folds them together by itself, so its size follows the store's. */
export interface UpdateLog {
  /** Keeps all of the updates or none, and resolves once they would survive a crash. */
  append(updates: readonly Uint8Array[]): Promise<void>
  /** Appends already begun still finish. */
  close(): void
}

/** How long anything waits for storage to open before it goes on without. */
export const OPEN_TIMEOUT_MS = 1200

export function totalBytes(updates: readonly Uint8Array[]): number {
  return updates.reduce((sum, update) => sum + update.length, 0)
}

export function randomDeviceId(): string {
  return randomId(12)
}
