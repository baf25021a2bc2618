/** What a group that is closing still owes to its peers and its mailbox. */
import type { Clock } from '../base/clock.ts'
import type { MailboxSync } from '../sync/mailbox/mailbox-sync.ts'
import { MEMBERS_STORE } from '../sync/reserved.ts'
import { within } from './promises.ts'
import type { OpenStore } from './shared-store.ts'
import type { Transport } from './transport.ts'

export const HAND_OVER_MS = 15_000
/** How long `synced` and `close` wait for a mailbox that was failing already. */
const FAILING_MAILBOX_MS = 2000

/** Never rejects: `status()` tells of the mailbox's troubles. */
export async function unlessFailing(
  clock: Clock,
  mailbox: MailboxSync,
  request: Promise<void>,
): Promise<void> {
  const settled = request.catch(() => {})
  await (mailbox.isFailing ? within(clock, FAILING_MAILBOX_MS, settled) : settled)
}

/** Null if nothing is owed. It calls `closeStores` as early as it can. */
export function handOver(
  clock: Clock,
  transport: Transport | null,
  stores: readonly OpenStore[],
  closeStores: () => Promise<unknown>,
): Promise<unknown> | null {
  const { mesh, mailbox } = transport ?? {}
  const offering = stores.filter(({ name, sync }) => name !== MEMBERS_STORE && sync.hasOffered)

  async function toPeers(): Promise<void> {
    // So that a peer that has gone is noticed within a second or so.
    mesh?.setUrgent(true)
    await mesh?.discovered
    await Promise.all(offering.map(({ sync, delivery }) => sync.handOver().then(() => delivery.askAll())))
  }
  async function toMailbox(box: MailboxSync): Promise<void> {
    // An upload that loses a race must read first, which a closed replica cannot.
    await box.finish()
    // Closing may start a generation, which the next open would otherwise read the whole log for.
    await closeStores()
    await box.finish()
  }

  const owed: Promise<void>[] = []
  if (mailbox?.hasUnsent) owed.push(unlessFailing(clock, mailbox, toMailbox(mailbox)))
  else void closeStores()
  if (offering.length > 0) owed.push(toPeers())
  return owed.length > 0 ? within(clock, HAND_OVER_MS, Promise.all(owed)) : null
}
