import type { OfflineOffer } from '../../../pairing/offline/offline-code.ts'
import { pairOffline, type OfflineStep, type Terms } from '../../../pairing/offline/offline-exchange.ts'
import { records } from '../../profile/profile-store.ts'
import { keepPairing, ownDevice, pairingsIn, termsOf } from '../../rooms/admission.ts'
import { hub } from '../../rooms/background.ts'
import { isOpen, spendInvite, type Invite } from '../../rooms/invites.ts'

export type AttemptState =
  | { readonly step: 'preparing' }
  | OfflineStep
  | { readonly step: 'paired'; readonly roomId: string }
  | { readonly step: 'failed'; readonly error: unknown }

/**
 * Replies to `offer`, or makes an offer if there is none. Returns a function that ends the attempt.
 * An offer stands in for the invite with that id, if one is open. The link of a pairing goes to its room, and stays open.
 */
export function attemptOfflinePairing(
  offer: OfflineOffer | undefined,
  inviteId: string | undefined,
  onState: (state: AttemptState) => void,
): () => void {
  const ending = new AbortController()
  const { signal } = ending
  const report = (state: AttemptState): void => {
    if (!signal.aborted) onState(state)
  }
  let invite: Invite | undefined

  function terms(): Terms {
    const stored = offer ? undefined : records.invites.get(inviteId)
    invite = stored && isOpen(stored, records.rooms.all(), Date.now()) ? stored : undefined
    return {
      device: ownDevice(records),
      known: () => pairingsIn(records.rooms.all()),
      ...(invite?.room && termsOf(records, invite, Date.now)),
    }
  }

  async function run(): Promise<void> {
    const { pairing, link } = await pairOffline({ offer, signal, terms, onStep: onState })
    if (signal.aborted) return link.close()
    const roomId = keepPairing(records, pairing, { role: offer ? 'joiner' : 'inviter', now: Date.now() })
    if (invite) spendInvite(records.invites, invite.id, roomId)
    hub.adopt(roomId, link)
    report({ step: 'paired', roomId })
  }

  run().catch((error: unknown) => report({ step: 'failed', error }))
  return () => ending.abort()
}
