/** A removal freezes the group's box. Its logs may hold confirmed writes that no device online has, so they are copied. */
import type { Platform } from '../../net/platform.ts'
import { Replica } from '../../store/replica.ts'
import { memoryStorage } from '../../store/storage/memory.ts'
import { LogReader } from '../../sync/mailbox/log-reader.ts'
import { progressOf, type MailboxSync } from '../../sync/mailbox/mailbox-sync.ts'
import { LogSeal } from '../../sync/mailbox/records.ts'
import { MEMBERS_STORE } from '../../sync/reserved.ts'
import type { Progress } from '../../sync/transfers.ts'
import type { Blob, MailboxClient } from '../../net/mailbox/client.ts'
import type { Secret } from '../secret.ts'

export interface CarryOptions {
  readonly frozen: MailboxClient
  readonly secret: Secret
  readonly to: MailboxSync
  readonly platform: Platform
  /** The replica of a store that is open. */
  readonly replicaOf: (store: string) => Replica | undefined
  /** Of the stores that are not copied yet. A phone may never be open for long enough to copy them all. */
  readonly storeNames: () => readonly string[]
  readonly onCopied: (store: string) => void
  /** Called as a blob moves, and with null after each blob and each store. */
  readonly onProgress: (progress: Progress | null) => void
}

/** Resolves once the present box holds all that the frozen one does. */
export async function carry({
  frozen,
  secret,
  to,
  platform,
  replicaOf,
  storeNames,
  onCopied,
  onProgress,
}: CarryOptions): Promise<void> {
  const { logs } = await frozen.list()
  const onTransfer = (blob: Blob | null): void => onProgress(progressOf(blob))

  async function copy(store: string): Promise<void> {
    const seal = new LogSeal(secret.key, store)
    if (!logs[seal.name]) return
    const [log, open] = [to.logOf(store), replicaOf(store)]
    if (log && open) {
      await new LogReader({ client: frozen, seal, replica: open, onTransfer }).read()
      return log.upload()
    }
    // It passes through memory, so that this device stores only what its program opens.
    const options = { name: store, deviceId: 'carrier', now: Date.now, clock: platform.clock }
    const replica = await Replica.open({ ...options, storage: memoryStorage() })
    try {
      await new LogReader({ client: frozen, seal, replica, onTransfer }).read()
      await to.upload(store, replica, onProgress)
    } finally {
      await replica.close()
    }
  }

  await copy(MEMBERS_STORE)
  // One store that cannot be copied must not hold up the rest.
  const failures: unknown[] = []
  for (const store of storeNames()) {
    await copy(store).then(
      () => {
        onCopied(store)
        onProgress(null)
      },
      (error: unknown) => failures.push(error),
    )
  }
  if (failures.length > 0) throw failures[0]
}
