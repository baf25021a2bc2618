import { compareVersions, type Version } from '../../store/document/shelves.ts'
import type { Replica } from '../../store/replica.ts'

export const KEYS = ['a', 'b', 'c', 'd', 'e', 'f']

export interface ModelWrite extends Version {
  readonly keys: readonly string[]
  /** Undefined for a delete. */
  readonly value: string | undefined
  /** The latest write of each key on its device, just after it was made. */
  readonly seen: Winners
}

type Winners = ReadonlyMap<string, Version>

/** Every write of every device, by key and version. */
export class History {
  readonly #writes = new Map<string, ModelWrite>()

  add(write: ModelWrite): void {
    for (const key of write.keys) this.#writes.set(`${key} ${write.stamp} ${write.author}`, write)
  }

  find(key: string, { stamp, author }: Version): ModelWrite | undefined {
    return this.#writes.get(`${key} ${stamp} ${author}`)
  }
}

/**
 * One open of a store, held to the guarantees whenever a subscriber is called and whenever `check` is. Every key shows a
 * write that was made. No key goes back to an earlier one. Whoever shows a write also shows, for every key, at least what
 * its writer saw and wrote, which makes transactions whole and keeps causes before their effects.
 */
export class ModelledStore {
  /** The writes whose promises resolved. */
  readonly stored: ModelWrite[] = []
  readonly #replica: Replica
  readonly #history: History
  /** What a subscriber would believe from the changes alone. */
  readonly #heard: Map<string, unknown>
  #checked: Winners = new Map()
  /** Adds the write that is being made to the history. */
  #noteWrite: (() => void) | undefined
  #fault: unknown

  constructor(replica: Replica, history: History) {
    this.#replica = replica
    this.#history = history
    this.#heard = new Map(replica.entries())
    replica.subscribe(({ inserted, updated, deleted }) => {
      // A store swallows what its subscribers throw.
      try {
        for (const key of [...inserted, ...updated, ...deleted]) {
          if (this.#heard.has(key) === inserted.includes(key))
            throw new Error(`The change of ${key} is of the wrong kind`)
          if (deleted.includes(key)) this.#heard.delete(key)
          else this.#heard.set(key, replica.get(key))
        }
        this.check()
      } catch (fault) {
        this.#fault = fault
      }
    })
    this.check()
  }

  write(now: number, keys: readonly string[], value: string | undefined): void {
    const stamp = Math.max(now * 1024, ...keys.map((key) => (this.#replica.describe(key)?.stamp ?? 0) + 1))
    this.#make({ keys, value, stamp }, () =>
      this.#replica.transact((transaction) => {
        for (const key of keys) {
          if (value === undefined) transaction.delete(key)
          else transaction.put(key, value)
        }
      }),
    )
  }

  /** Says whether the key was free for it. */
  putDefault(key: string, value: string): boolean {
    const before = this.#replica.describe(key)
    if (!before) this.#make({ keys: [key], value, stamp: 0 }, () => this.#replica.putDefault(key, value))
    else void this.#replica.putDefault(key, value)
    this.check()
    return !before
  }

  winners(): Winners {
    const described = KEYS.map((key) => [key, this.#replica.describe(key)] as const)
    return new Map(described.flatMap(([key, write]) => (write ? [[key, write]] : [])))
  }

  check(): void {
    this.#noteWrite?.()
    if (this.#fault) throw new Error('A subscriber or a write met a fault', { cause: this.#fault })
    const winners = this.winners()
    if (!holdsAll(winners, this.#checked)) throw new Error('A replica forgot a write')
    this.#checked = winners
    for (const key of KEYS) {
      const winner = winners.get(key)
      const write = winner && this.#history.find(key, winner)
      if (winner && !write) throw new Error(`The key ${key} shows a write that nobody made`)
      if (this.#replica.get(key) !== write?.value) throw new Error(`The key ${key} differs from the model`)
      if (this.#heard.get(key) !== write?.value)
        throw new Error(`A subscriber was misled about the key ${key}`)
      if (write && !holdsAll(winners, write.seen))
        throw new Error(`The write of ${key} shows before one that it followed`)
    }
  }

  /** Each of the writes is here, or one that beats it. */
  checkHolds(writes: readonly { readonly seen: Winners }[]): void {
    const winners = this.winners()
    if (!writes.every(({ seen }) => holdsAll(winners, seen))) throw new Error('A write is missing')
  }

  #make(expected: Pick<ModelWrite, 'keys' | 'value' | 'stamp'>, make: () => Promise<void>): void {
    let write: ModelWrite | undefined
    this.#noteWrite = () => {
      this.#noteWrite = undefined
      const seen = this.winners()
      if (expected.keys.some((key) => seen.get(key)?.stamp !== expected.stamp))
        throw new Error('A stamp is wrong')
      write = { ...expected, author: seen.get(expected.keys[0] ?? '')?.author ?? '', seen }
      this.#history.add(write)
    }
    make().then(
      () => write && this.stored.push(write),
      (error: { code?: string }) => error.code === 'STORAGE_FAILED' || (this.#fault = error),
    )
    this.check()
  }
}

function holdsAll(ours: Winners, theirs: Winners): boolean {
  for (const [key, version] of theirs) {
    const held = ours.get(key)
    if (!held || compareVersions(held, version) < 0) return false
  }
  return true
}
