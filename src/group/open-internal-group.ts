import { OnDemand } from '../net/on-demand.ts'
import type { InternalGroup, InternalGroupOptions } from './internal.ts'
import { MAILBOX_CODE } from './mailbox-code.ts'
import { openGroupWith } from './open-with.ts'
import { PEER_CODE } from './peer-code.ts'

/** For the app and the package's other entries, whose options need no checking. It leaves nothing to be loaded later. */
export function openInternalGroup(options: InternalGroupOptions): Promise<InternalGroup> {
  return openGroupWith(options, { peerCode: OnDemand.of(PEER_CODE), mailboxCode: OnDemand.of(MAILBOX_CODE) })
}
