import { Replica, type ReplicaOptions } from '../store/replica.ts'
import { HangWatch } from '../store/storage/hang-watch.ts'
import { eraseStored } from '../store/storage/open-stored.ts'
import { GroupError } from './errors.ts'

export function closedError(): GroupError {
  return new GroupError('CLOSED', 'The group is closed')
}

/** The replicas that one group has open in its storage. */
export class Replicas {
  readonly #options: Omit<ReplicaOptions, 'name'>
  readonly #onSaving: () => void
  readonly #opening = new Map<string, Promise<Replica>>()
  readonly #failing = new Set<Replica>()
  readonly #erasing = new Map<string, Promise<unknown>>()
  #closed = false

  constructor(options: Omit<ReplicaOptions, 'name'>, onSaving: () => void) {
    this.#options = { ...options, hangWatch: new HangWatch(options.clock) }
    this.#onSaving = onSaving
  }

  get saving(): boolean {
    return this.#failing.size === 0
  }

  async open(name: string): Promise<Replica> {
    if (this.#closed) throw closedError()
    let opening = this.#opening.get(name)
    if (!opening) {
      opening = this.#open(name)
      this.#opening.set(name, opening)
      opening.catch(() => this.#opening.delete(name))
    }
    return opening
  }

  /** Closes the replica and removes what was stored of it. */
  async erase(name: string): Promise<void> {
    if (this.#closed) throw closedError()
    const erasing = this.#close(name).then(() => eraseStored(this.#options.storage, name))
    this.#erasing.set(name, Promise.allSettled([erasing]))
    return erasing
  }

  /** Closes all but one, which a later call closes. */
  async close(except?: Replica): Promise<void> {
    this.#closed = true
    await Promise.all(
      Array.from(this.#opening.values(), async (opening) => {
        const replica = await opening.catch(() => undefined)
        if (replica !== except) await replica?.close()
      }),
    )
  }

  async #open(name: string): Promise<Replica> {
    await this.#erasing.get(name)
    const replica = await Replica.open({ ...this.#options, name })
    replica.onSaving((saving) => this.#noteSaving(replica, saving))
    this.#noteSaving(replica, replica.saving())
    return replica
  }

  async #close(name: string): Promise<void> {
    const opening = this.#opening.get(name)
    this.#opening.delete(name)
    const replica = await opening?.catch(() => undefined)
    await replica?.close()
    if (replica) this.#noteSaving(replica, true)
  }

  #noteSaving(replica: Replica, saving: boolean): void {
    const before = this.saving
    if (saving) this.#failing.delete(replica)
    else this.#failing.add(replica)
    if (this.saving !== before) this.#onSaving()
  }
}
