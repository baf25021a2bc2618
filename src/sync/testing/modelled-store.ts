import type { KeyValues, Replication } from '../../store/types.ts'
import { hasSeen, StoreModel, type ModelWrite } from './store-model.ts'

export const KEYS = ['a', 'b', 'c', 'd', 'e', 'f']

/** One open of a store, held against the model whenever a subscriber is called and whenever `check` is. */
export class ModelledStore {
  /** Updates of its own that were no write. */
  compactions = 0
  /** The writes whose promises resolved. */
  readonly stored: ModelWrite[] = []
  readonly #replica: KeyValues & Replication
  readonly #model: StoreModel
  /** What a subscriber would believe from the changes alone. */
  readonly #heard: Map<string, unknown>
  #writing: Omit<ModelWrite, 'client' | 'before'> | undefined
  #lastWrite: ModelWrite | undefined
  #fault: unknown

  constructor(replica: KeyValues & Replication, history: ModelWrite[]) {
    this.#replica = replica
    this.#model = new StoreModel(history)
    this.#heard = new Map(replica.entries())
    replica.onUpdate(({ origin, before }) => {
      if (origin !== null) return
      if (!this.#writing) {
        this.compactions++
        return
      }
      for (const [client, clock] of replica.stateVector()) {
        if (clock !== before.get(client))
          history.push((this.#lastWrite = { ...this.#writing, client, before }))
      }
      this.#writing = undefined
    })
    replica.subscribe(({ inserted, updated, deleted }) => {
      for (const key of [...inserted, ...updated]) this.#heard.set(key, replica.get(key))
      for (const key of deleted) this.#heard.delete(key)
      // A store swallows what its subscribers throw.
      try {
        this.check()
      } catch (fault) {
        this.#fault = fault
      }
    })
    this.check()
  }

  write(deviceId: string, now: number, keys: readonly string[], value: string | undefined): void {
    this.#writing = { deviceId, keys, value, stamp: this.#model.nextStamp(now, keys) }
    const saving = this.#replica.transact((transaction) => {
      for (const key of keys) {
        if (value === undefined) transaction.delete(key)
        else transaction.put(key, value)
      }
    })
    const write = this.#lastWrite
    saving.then(
      () => write && this.stored.push(write),
      (error: { code?: string }) => error.code === 'STORAGE_FAILED' || (this.#fault = error),
    )
    this.check()
  }

  check(): void {
    if (this.#fault) throw new Error('A subscriber or a write met a fault', { cause: this.#fault })
    this.#model.advanceTo(this.#replica.stateVector())
    for (const key of KEYS) {
      const expected = this.#model.get(key)
      if (this.#replica.get(key) !== expected) throw new Error(`The key ${key} differs from the model`)
      if (this.#heard.get(key) !== expected) throw new Error(`A subscriber was misled about the key ${key}`)
    }
  }

  checkHolds(writes: readonly ModelWrite[]): void {
    const vector = this.#replica.stateVector()
    if (!writes.every((write) => hasSeen(vector, write))) throw new Error('A stored write is missing')
  }
}
