import { systemClock } from '../../../base/clock.ts'
import type { Mismatch } from '../../../net/greeting.ts'
import type { Link } from '../../../net/link/link.ts'
import type { CompactSdp } from '../../../net/webrtc/compact-sdp.ts'
import { OfflineConnection } from '../../../net/webrtc/offline-connection.ts'
import { acceptInvite, offerInvite, type Pairing } from '../../../pairing/invite/exchange.ts'
import { createInvite } from '../../../pairing/invite/token.ts'
import type { Obstacle } from '../../../pairing/obstacles.ts'
import {
  readReply,
  writeOffer,
  writeReply,
  type OfflineOffer,
} from '../../../pairing/offline/offline-code.ts'
import { records } from '../../profile/profile-store.ts'
import { keepPairing, ownDevice, pairingsIn, termsOf } from '../../rooms/admission.ts'
import { hub } from '../../rooms/background.ts'
import { isOpen, spendInvite, type Invite } from '../../rooms/invites.ts'

export type AttemptState =
  | { readonly step: 'preparing' }
  | {
      readonly step: 'offering'
      readonly code: string
      /** Throws an `OfflineCodeError` unless the text holds the reply to this offer. */
      readonly takeReply: (text: string) => void
    }
  | { readonly step: 'replying'; readonly code: string }
  /** With no address on either side, waiting is of no use. */
  | { readonly step: 'connecting'; readonly hasAddress: boolean }
  | { readonly step: 'paired'; readonly roomId: string }
  | { readonly step: 'outdated'; readonly mismatch: Mismatch }
  | { readonly step: 'failed'; readonly error: unknown }

interface Attempt {
  readonly connection: OfflineConnection
  readonly invite: string
  readonly signal: AbortSignal
  readonly report: (state: AttemptState) => void
}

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
  let unpaired: OfflineConnection | undefined

  async function run(): Promise<void> {
    const connection = (unpaired = new OfflineConnection(systemClock))
    const attempt = { connection, invite: offer?.invite ?? createInvite(), signal, report }
    await (offer ? showReply(attempt, offer.description) : showOffer(attempt))
    const links = await connection.links
    const stored = offer ? undefined : records.invites.get(inviteId)
    const invite = stored && isOpen(stored, records.rooms.all(), Date.now()) ? stored : undefined
    const role = offer ? 'joiner' : 'inviter'
    const pairing = await pairOver(links.pairing, attempt, role, invite)
    if (signal.aborted) throw signal.reason
    unpaired = undefined
    const roomId = keepPairing(records, pairing, { role, now: Date.now() })
    if (invite) spendInvite(records.invites, invite.id, roomId)
    hub.adopt(roomId, links.group)
    report({ step: 'paired', roomId })
  }

  run().catch((error: unknown) => report({ step: 'failed', error }))
  return () => {
    ending.abort()
    unpaired?.close()
  }
}

async function showOffer({ connection, invite, report }: Attempt): Promise<void> {
  const description = await connection.offer()
  const reply = await new Promise<CompactSdp>((resolve) => {
    const takeReply = (text: string): void => resolve(readReply(text, invite))
    report({ step: 'offering', code: writeOffer({ description, invite }), takeReply })
  })
  report({ step: 'connecting', hasAddress: description.addresses.length + reply.addresses.length > 0 })
  await connection.accept(reply)
}

async function showReply({ connection, invite, report }: Attempt, offer: CompactSdp): Promise<void> {
  report({ step: 'replying', code: writeReply(await connection.answer(offer), invite) })
}

function pairOver(
  link: Link,
  { invite, signal, report }: Attempt,
  role: 'inviter' | 'joiner',
  standsFor: Invite | undefined,
): Promise<Pairing> {
  const onObstacle = (obstacle: Obstacle | null): void => {
    if (obstacle === 'ours-older' || obstacle === 'theirs-older')
      report({ step: 'outdated', mismatch: obstacle })
  }
  const known = (): Pairing[] => pairingsIn(records.rooms.all())
  const options = { invite, link, servers: [], device: ownDevice(records), known, onObstacle }
  if (role === 'joiner') return acceptInvite({ ...options, signal })
  return new Promise((onPaired) => {
    const offer = offerInvite({
      ...options,
      ...(standsFor?.room && termsOf(records, standsFor, Date.now)),
      onPaired,
    })
    signal.addEventListener('abort', () => offer.close())
  })
}
