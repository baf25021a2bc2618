/** What a group that is closing still owes to its peers and its mailbox. */
import type { Clock } from '../base/clock.ts'
import type { OnDemand } from '../net/on-demand.ts'
import type { MailboxSync } from '../sync/mailbox/mailbox-sync.ts'
import { MEMBERS_STORE } from '../sync/reserved.ts'
import type { Membership } from './members/membership.ts'
import { within } from './promises.ts'
import type { OpenStore } from './shared-store.ts'
import type { Transport } from './transport.ts'

const HAND_OVER_MS = 15_000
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

interface Closing {
  readonly clock: Clock
  readonly transport: () => Transport | null
  readonly membership: Membership | undefined
  /** What the group needs to reach others, if there can be any. */
  readonly code: Pick<OnDemand<unknown>, 'ifLoaded' | 'load'> | undefined
  readonly hasMailbox: boolean
  readonly stores: readonly OpenStore[]
  readonly closeStores: () => Promise<unknown>
}

function offers({ name, sync }: OpenStore): boolean {
  return name !== MEMBERS_STORE && sync.hasOffered
}

/** Null if nothing is owed. It refuses further writes, and calls `closeStores` as early as it can. */
export function handOver(closing: Closing): Promise<unknown> | null {
  const { clock, stores, membership } = closing
  const late = lateCode(closing)
  // This device's card is still to be written.
  for (const { name, replica } of stores) if (!late || name !== MEMBERS_STORE) replica.refuseWrites()
  const owed = late ? late.then(() => membership?.entered).then(() => hand(closing)) : hand(closing)
  return owed && within(clock, HAND_OVER_MS, owed)
}

/** Null unless something is owed that takes code which came late, or has yet to come. */
function lateCode({
  clock,
  transport,
  membership,
  code,
  hasMailbox,
  stores,
}: Closing): Promise<unknown> | null {
  if (!code || !membership || !transport() || (code.ifLoaded && !membership.isLate)) return null
  const owesMailbox = hasMailbox && (!membership.isListed || stores.some(({ sync }) => sync.hasOffered))
  if (!owesMailbox && !stores.some(offers)) return null
  // A tab that opened before this one may be heard only now, if it was downloading too.
  return code.load(clock).then(() => code.ifLoaded && transport()?.mesh.tabsMet())
}

function hand({ clock, transport, stores, closeStores }: Closing): Promise<unknown> | null {
  const { mesh, mailbox } = transport() ?? {}
  const offering = stores.filter(offers)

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
  return owed.length > 0 ? Promise.all(owed) : null
}
