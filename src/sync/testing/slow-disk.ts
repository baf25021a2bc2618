import { memoryStorage } from '../../store/storage/memory.ts'
import type { StoreStorage } from '../../store/storage/storage.ts'

/** Storage whose appends wait for `flush`, so that a crash can come while peers are ahead of the disk. */
export class SlowDisk {
  readonly #kept = memoryStorage()
  #waiting: (() => void)[] = []

  /** Appends still waiting are lost, and what was mounted earlier never writes again. */
  mount(): StoreStorage {
    const waiting: (() => void)[] = (this.#waiting = [])
    return {
      ...this.#kept,
      open: async (name) => {
        const { stored, log } = await this.#kept.open(name)
        const append = (updates: readonly Uint8Array[]): Promise<void> =>
          new Promise((resolve) => waiting.push(() => resolve(log.append(updates))))
        return { stored, log: { append, close: () => {} } }
      },
    }
  }

  flush(): void {
    for (const append of this.#waiting.splice(0)) append()
  }
}
