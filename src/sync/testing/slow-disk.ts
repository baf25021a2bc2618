import { memoryStorage } from '../../store/storage/memory.ts'
import type { StoreStorage } from '../../store/storage/storage.ts'

export const STORE_NAME = 'store'

/** One page's view of a disk. Its writes wait for `flush`, so that a crash can come while peers are ahead of the disk. */
export class SlowDisk {
  readonly storage: StoreStorage
  /** Writes that were refused because another tab had changed the store. */
  refusals = 0
  readonly #waiting: (() => void)[] = []

  /** With `canReplace` false it has only the methods of release 1. */
  constructor(disk: StoreStorage, canReplace: boolean) {
    const later = (write: () => Promise<void> | undefined): Promise<void> =>
      new Promise<void>((resolve) => this.#waiting.push(() => resolve(write()))).catch((error: unknown) => {
        this.refusals++
        throw error
      })
    this.storage = {
      ...disk,
      async open(name) {
        const { stored, log } = await disk.open(name)
        const append = (updates: readonly Uint8Array[]): Promise<void> => later(() => log.append(updates))
        const replace = (snapshot: Uint8Array): Promise<void> => later(() => log.replace?.(snapshot))
        return { stored, log: { append, close: () => {}, ...(canReplace && { replace }) } }
      },
    }
  }

  get isBusy(): boolean {
    return this.#waiting.length > 0
  }

  flush(): void {
    for (const write of this.#waiting.splice(0)) write()
  }
}

/** As when a phone is restored from the backup of another. */
export async function copyOf(disk: StoreStorage): Promise<StoreStorage> {
  const copy = memoryStorage()
  await (await copy.open(STORE_NAME)).log.append([(await disk.open(STORE_NAME)).stored])
  return copy
}
