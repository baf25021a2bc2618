import { systemClock } from '../../base/clock.ts'
import { GroupError } from '../../group/errors.ts'
import { deferred, unlessAborted } from '../../group/promises.ts'
import type { Mismatch } from '../../net/greeting.ts'
import type { Link } from '../../net/link/link.ts'
import type { CompactSdp } from '../../net/webrtc/compact-sdp.ts'
import { OfflineConnection } from '../../net/webrtc/offline-connection.ts'
import { acceptInvite, closeAfter, offerInvite, type OfferOptions, type Pairing } from '../invite/exchange.ts'
import { createInvite } from '../invite/token.ts'
import type { Obstacle } from '../obstacles.ts'
import { readReply, writeOffer, writeReply, type OfflineOffer } from './offline-code.ts'

/** On one network a link forms well within a second. */
export const LINK_PATIENCE_MS = 8000

export type OfflineStep =
  | {
      readonly step: 'offering'
      readonly code: string
      /** Throws unless the text holds the first reply to this offer. A scanner may bring that one many times. */
      readonly takeReply: (text: string) => void
    }
  | { readonly step: 'replying'; readonly code: string }
  /** With no address on either side, waiting is of no use. */
  | { readonly step: 'connecting'; readonly hasAddress: boolean }
  | { readonly step: 'outdated'; readonly mismatch: Mismatch }

export type Terms = Omit<OfferOptions, 'invite' | 'link' | 'servers' | 'onPaired' | 'onObstacle'>

interface ExchangeOptions {
  /** The one to reply to. Without it, this device makes the offer. */
  readonly offer?: OfflineOffer | undefined
  /** Has no effect once the two are paired. */
  readonly signal: AbortSignal
  readonly onStep: (step: OfflineStep) => void
  /** Asked for when the link has formed, which may be minutes after the start. */
  readonly terms: () => Terms
}

interface Exchange extends ExchangeOptions {
  readonly connection: OfflineConnection
  readonly invite: string
}

/** Pairs by an offer and a reply that people carry. The link is for the group, and the caller's to close. */
export async function pairOffline(options: ExchangeOptions): Promise<{ pairing: Pairing; link: Link }> {
  const { offer, signal } = options
  const connection = new OfflineConnection(systemClock)
  const exchange: Exchange = {
    ...options,
    connection,
    invite: offer?.invite ?? createInvite(),
    onStep: (step) => signal.aborted || options.onStep(step),
  }
  try {
    await unlessAborted(offer ? showReply(exchange, offer.description) : showOffer(exchange), signal)
    const links = await unlessAborted(connection.links, signal)
    return { pairing: await pairOver(links.pairing, exchange), link: links.group }
  } catch (error) {
    connection.close()
    throw error
  }
}

async function showOffer({ connection, invite, onStep }: Exchange): Promise<void> {
  const description = await connection.offer()
  const replied = deferred<CompactSdp>()
  let taken: CompactSdp | undefined
  function takeReply(text: string): void {
    const reply = readReply(text, invite)
    taken ??= reply
    if (reply.password !== taken.password)
      throw new GroupError('INVITE_SPENT', "The offer has already taken another device's reply")
    replied.resolve(reply)
  }
  onStep({ step: 'offering', code: writeOffer({ description, invite }), takeReply })
  const reply = await replied.promise
  onStep({ step: 'connecting', hasAddress: description.addresses.length + reply.addresses.length > 0 })
  await connection.accept(reply)
}

async function showReply({ connection, invite, onStep }: Exchange, offer: CompactSdp): Promise<void> {
  onStep({ step: 'replying', code: writeReply(await connection.answer(offer), invite) })
}

function pairOver(link: Link, { offer, invite, signal, onStep, terms }: Exchange): Promise<Pairing> {
  const onObstacle = (obstacle: Obstacle | null): void => {
    if (obstacle === 'ours-older' || obstacle === 'theirs-older')
      onStep({ step: 'outdated', mismatch: obstacle })
  }
  const options = { ...terms(), invite, link, servers: [], onObstacle }
  if (offer) return acceptInvite({ ...options, signal })
  const answer = deferred<Pairing>()
  const opened = offerInvite({ ...options, onPaired: (pairing) => answer.resolve(pairing) })
  const result = unlessAborted(answer.promise, signal)
  closeAfter(result, opened)
  return result
}
