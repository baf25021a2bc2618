/** `openGroup` resolves without the code for syncing, so that a page shows its stored data sooner. */
import { Alarm, type Cancel, type Clock } from '../base/clock.ts'
import { OnDemand } from '../net/on-demand.ts'
import type { MailboxCode } from './mailbox-code.ts'
import type { PeerCode } from './peer-code.ts'

const RETRY_MS = 5000

export interface GroupCode {
  readonly peerCode: OnDemand<PeerCode>
  /** It brings `peerCode` with it, since a notice from the mailbox must be checked at once. */
  readonly mailboxCode: OnDemand<MailboxCode>
}

export function codeOnDemand(
  importPeers: () => Promise<PeerCode>,
  importMailbox: () => Promise<MailboxCode>,
): GroupCode {
  const peerCode = new OnDemand(importPeers)
  const mailboxCode = new OnDemand(async () => {
    const [code] = await Promise.all([
      importMailbox(),
      importPeers().then((peers) => peerCode.provide(peers)),
    ])
    return code
  })
  return { peerCode, mailboxCode }
}

/** Tries until it has the code, or is cancelled. */
export function keepLoading(code: Pick<OnDemand<unknown>, 'ifLoaded' | 'load'>, clock: Clock): Cancel {
  const retry = new Alarm(clock)
  let cancelled = false
  async function load(): Promise<void> {
    await code.load(clock)
    if (!cancelled && !code.ifLoaded) retry.set(RETRY_MS, () => void load())
  }
  void load()
  return () => {
    cancelled = true
    retry.clear()
  }
}
