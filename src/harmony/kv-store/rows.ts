import type { Replica } from '../../store/replica.ts'
import { byteLength } from '../arguments.ts'
import { Constants } from '../constants.ts'
import { invalid } from '../errors.ts'
import { compareText } from '../query/comparisons.ts'
import { fromStored, toStored } from './payload.ts'
import type { Payload } from './types.ts'

/** On a device store, a stored key is `OWNER/KEY`. Device ids never contain the slash. */
const OWNER_END = '/'
/** What C's `isspace` strips. `trim` would strip more, such as the no-break space. */
const SPACE = ' \t\n\v\f\r'
const LONE_SURROGATE = /\p{Surrogate}/u

export interface Row {
  /** A device id, or `''` on a single store. */
  readonly owner: string
  readonly key: string
  readonly payload: Payload
}

/** The new value for each stored key, or undefined to delete it. */
export type Writes = Map<string, Payload | undefined>

/** Called with the stored keys whose values may have changed. */
type Watcher = (storedKeys: readonly string[]) => void

/** Reads and writes a replica as HarmonyOS's rows, leaving out those that `removeDeviceData` hid. */
export class Rows {
  readonly perDevice: boolean
  readonly #replica: Replica
  /** Maps each hidden key to the stamp of the write that was hidden, so a later write shows. It is not synced. */
  readonly #mask: Replica
  readonly #deviceId: string

  constructor(parts: { replica: Replica; mask: Replica; deviceId: string; perDevice: boolean }) {
    this.#replica = parts.replica
    this.#mask = parts.mask
    this.#deviceId = parts.deviceId
    this.perDevice = parts.perDevice
  }

  storedKey(key: string, owner = this.#deviceId): string {
    return this.perDevice ? owner + OWNER_END + key : key
  }

  rowOf(storedKey: string, payload: Payload): Row {
    const end = this.perDevice ? storedKey.indexOf(OWNER_END) : -1
    return { owner: storedKey.slice(0, Math.max(end, 0)), key: storedKey.slice(end + 1), payload }
  }

  get(storedKey: string): Payload | undefined {
    return this.#isHidden(storedKey) ? undefined : fromStored(this.#replica.get(storedKey))
  }

  /** The visible values, by stored key. */
  snapshot(storedPrefix = ''): Map<string, Payload> {
    const found = new Map<string, Payload>()
    for (const [storedKey, stored] of this.#replica.entries(storedPrefix)) {
      const payload = fromStored(stored)
      if (payload !== undefined && !this.#isHidden(storedKey)) found.set(storedKey, payload)
    }
    return found
  }

  /** In key order, as they would be after the `pending` writes. */
  list(storedPrefix: string, pending: Writes | undefined): Row[] {
    const found = this.snapshot(storedPrefix)
    for (const [storedKey, payload] of pending ?? []) {
      if (payload === undefined) found.delete(storedKey)
      else if (storedKey.startsWith(storedPrefix)) found.set(storedKey, payload)
    }
    return Array.from(found, ([storedKey, payload]) => this.rowOf(storedKey, payload)).sort(
      (a, b) => compareText(a.key, b.key) || compareText(a.owner, b.owner),
    )
  }

  /** Deleting what is absent writes nothing, so it cannot beat a peer's row that we have yet to see. */
  write(writes: Writes): Promise<void> {
    return this.#replica.transact((transaction) => {
      for (const [storedKey, payload] of writes) {
        if (payload !== undefined) transaction.put(storedKey, toStored(payload))
        else if (this.get(storedKey) !== undefined) transaction.delete(storedKey)
      }
    })
  }

  isOwn(storedKey: string): boolean {
    return this.#writerOf(storedKey) === this.#deviceId
  }

  /** Includes hidden keys. */
  keysWrittenBy(deviceId: string): string[] {
    return this.#replica.entries().flatMap(([key]) => (this.#writerOf(key) === deviceId ? [key] : []))
  }

  hide(storedKeys: readonly string[]): Promise<void> {
    return this.#mask.transact((transaction) => {
      for (const storedKey of storedKeys) {
        const write = this.#replica.describe(storedKey)
        if (write && !this.#isHidden(storedKey)) transaction.put(storedKey, write.stamp)
      }
    })
  }

  reveal(deviceId: string): Promise<void> {
    return this.#mask.transact((transaction) => {
      for (const [storedKey] of this.#mask.entries()) {
        if (this.#writerOf(storedKey) === deviceId && this.#isHidden(storedKey)) transaction.delete(storedKey)
      }
    })
  }

  /** Returns a function that stops the calls. */
  watch(watcher: Watcher): () => void {
    const stops = [this.#replica, this.#mask].map((source) =>
      source.subscribe(({ inserted, updated, deleted }) => watcher([...inserted, ...updated, ...deleted])),
    )
    return () => stops.forEach((stop) => stop())
  }

  #writerOf(storedKey: string): string | undefined {
    return this.#replica.describe(storedKey)?.writer
  }

  #isHidden(storedKey: string): boolean {
    const stamp = this.#mask.get(storedKey)
    return stamp !== undefined && stamp === this.#replica.describe(storedKey)?.stamp
  }
}

export function clear(replica: Replica): Promise<void> {
  return replica.transact((transaction) => replica.entries().forEach(([key]) => transaction.delete(key)))
}

function strip(key: string): string {
  let [start, end] = [0, key.length]
  while (start < end && SPACE.includes(key.charAt(start))) start++
  while (end > start && SPACE.includes(key.charAt(end - 1))) end--
  return key.slice(start, end)
}

/** The stored form of a key, by default among this device's rows. */
export function storedKeyFor(rows: Rows, rawKey: string, owner?: string): string {
  const key = strip(rawKey)
  const maxBytes = rows.perDevice ? Constants.MAX_KEY_LENGTH_DEVICE : Constants.MAX_KEY_LENGTH
  if (key === '' || byteLength(key) > maxBytes || LONE_SURROGATE.test(key)) {
    throw invalid(`a key must be well-formed text of 1 to ${maxBytes} bytes, and not blank`)
  }
  return rows.storedKey(key, owner)
}
