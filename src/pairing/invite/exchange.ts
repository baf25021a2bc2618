import { x25519 } from '@noble/curves/ed25519.js'
import { concatBytes } from '@noble/hashes/utils.js'
import * as v from 'valibot'
import { systemClock } from '../../base/clock.ts'
import { fromBase64Url, toBase64Url } from '../../base/codecs.ts'
import { createKeyPair } from '../../base/key-pair.ts'
import { derive } from '../../base/keys.ts'
import { GroupError } from '../../group/errors.ts'
import { deferred, unlessAborted } from '../../group/promises.ts'
import { createSecret, secretBytes, secretText } from '../../group/secret.ts'
import { DeviceId, DeviceName } from '../../net/greeting.ts'
import type { Channel } from '../../net/link/channel.ts'
import type { Link } from '../../net/link/link.ts'
import type { ObstacleListener } from '../obstacles.ts'
import { Key, meet, send, type Device, type Network } from '../rendezvous.ts'
import { readInvite } from './token.ts'

export type { Device }

/** An offer that has paired stays a moment, in case its answer was lost with the link. */
const LINGER_MS = 3000
const MAX_PROOFS = 100

export interface Pairing {
  readonly secret: string
  readonly partner: Device
  /** The id that this device goes by in that group. */
  readonly ownId: string
  /** Whose the inviter's device is, and whose the joiner's becomes, where that is not a new person's. */
  readonly owners?: Owners | undefined
}

interface Owners {
  readonly inviter: Device
  readonly joiner?: Device | undefined
  /** The inviter's device is a big screen, which the joiner must know before it offers anyone a match. */
  readonly screen?: true | undefined
}

interface PairingOptions extends Network, Pick<ObstacleListener, 'onObstacle'> {
  readonly device: Device
  /** This device's pairings, the most recent first. Two devices that both still hold one keep its group. */
  readonly known?: (() => readonly Pairing[]) | undefined
}

interface InviteOptions extends PairingOptions {
  readonly invite: string
  /** A direct link that the two devices made without a server. */
  readonly link?: Link
}

const Owner = v.object({ id: DeviceId, name: DeviceName })
const Message = v.variant('type', [
  v.object({
    type: v.literal('join'),
    publicKey: Key,
    proofs: v.optional(v.pipe(v.array(v.string()), v.maxLength(MAX_PROOFS)), []),
  }),
  v.object({
    type: v.literal('welcome'),
    publicKey: Key,
    maskedSecret: v.pipe(v.string(), v.transform(fromBase64Url), v.instance(Uint8Array), v.maxLength(64)),
    id: DeviceId,
    inviterId: v.optional(DeviceId),
    owners: v.optional(
      v.object({ inviter: Owner, joiner: v.optional(Owner), screen: v.optional(v.literal(true)) }),
    ),
  }),
  v.object({ type: v.literal('spent') }),
  v.object({ type: v.literal('own') }),
])
type Outgoing = v.InferInput<typeof Message>

/**
 * Hides the group's secret, or reveals it again, with a key that is used once. The link is sealed already, but by
 * the invite, which stays in chat histories: with it, a recording of the exchange must still yield nothing.
 */
function mask(secret: Uint8Array, ownKey: Uint8Array, theirKey: Uint8Array, invite: Uint8Array): Uint8Array {
  const shared = concatBytes(x25519.getSharedSecret(ownKey, theirKey), invite)
  const pad = concatBytes(derive(shared, 'pairing'), derive(shared, 'pairing, second half'))
  return secret.map((byte, index) => byte ^ (pad[index] ?? 0))
}

/** Shows that a joiner holds a group's secret. It fits one invite and one key, so a copy is of no use. */
function proof(secret: string, joinerId: string, joinerKey: Uint8Array, invite: Uint8Array): string {
  const bytes = secretBytes(secret)
  return bytes ? toBase64Url(derive(bytes, `member ${joinerId}`, concatBytes(joinerKey, invite))) : ''
}

export interface OfferOptions extends InviteOptions {
  /** For an offer that lasts, and would otherwise hold a socket of its own. It then hears of no refusal. */
  readonly sharesSocket?: boolean
  /** Whether it was used before this offer, as after a reload. */
  readonly spent?: boolean
  /** For a new group. Offers of one invite, as in several tabs, must share it. The default is a fresh one. */
  readonly secret?: string | undefined
  /** Decides among such offers, in place of `spent`: it must grant the invite to one joiner's key and no other. */
  readonly claim?: (joinerKey: string) => Promise<boolean>
  /** Pairs with every joiner that `claim` grants the invite to, one after another. */
  readonly many?: boolean
  /** Brings a wiped or replaced device back into an existing group, under the id that it had there. */
  readonly rejoin?: { readonly secret: string; readonly deviceId: string } | undefined
  /** Lets a joiner that proves no known pairing into an existing group, in place of a new one. */
  readonly into?: ((joiner: Device) => Omit<Pairing, 'ownId'>) | undefined
  readonly onPaired: (pairing: Pairing) => void
}

/** Closes the offer at once if the pairing fails, and a moment later if it succeeds. */
export function closeAfter(pairing: Promise<unknown>, offer: { close(): void }): void {
  pairing.then(
    () => systemClock.after(LINGER_MS, () => offer.close()),
    () => offer.close(),
  )
}

/** Pairs with the first device that brings the invite, and turns the others away until closed. */
export function offerInvite(options: OfferOptions): { close(): void } {
  const { device, rejoin, link, many = false, spent = false, claim = () => Promise.resolve(!spent) } = options
  const invite = readInvite(options.invite)
  let answering = Promise.resolve()
  let closed = false
  /** By the joiner's key. */
  const welcomes = new Map<string, Outgoing>()

  function groupFor(joiner: Device, joinerKey: Uint8Array, proofs: readonly string[]): Pairing {
    if (rejoin)
      return { secret: rejoin.secret, partner: { ...joiner, id: rejoin.deviceId }, ownId: device.id }
    const kept = options.known?.().find(({ secret, partner }) => {
      const expected = proof(secret, partner.id, joinerKey, invite)
      return expected !== '' && proofs.includes(expected)
    })
    if (kept) return { secret: kept.secret, partner: { ...joiner, id: kept.partner.id }, ownId: kept.ownId }
    const group = options.into?.(joiner) ?? { secret: options.secret ?? createSecret(), partner: joiner }
    return { ...group, ownId: device.id }
  }

  async function answer(
    channel: Channel,
    theirKey: string,
    pairing: Pairing,
    welcome: Outgoing,
  ): Promise<void> {
    // A welcome may be lost with its link. Only the key that it was made for can open it again.
    const earlier = welcomes.get(theirKey)
    if (earlier || (welcomes.size > 0 && !many)) return send(channel, earlier ?? { type: 'spent' })
    const granted = await claim(theirKey)
    if (closed) return
    if (!granted) return send(channel, { type: 'spent' })
    welcomes.set(theirKey, welcome)
    send(channel, welcome)
    rendezvous.mesh.setUrgent(many)
    options.onPaired(pairing)
  }

  const rendezvous = meet(options, {
    secret: invite,
    device,
    schema: Message,
    sharesSocket: options.sharesSocket,
    onObstacle: options.onObstacle,
    onMessage: (message, from, channel) => {
      if (message.type !== 'join') return
      if (from.id === device.id) return send(channel, { type: 'own' })
      const { secretKey, publicKey } = createKeyPair()
      const pairing = groupFor(from, message.publicKey, message.proofs)
      const secret = secretBytes(pairing.secret)
      if (!secret) throw new GroupError('BAD_SECRET', 'The secret of the pairing is damaged')
      const welcome: Outgoing = {
        type: 'welcome',
        publicKey: toBase64Url(publicKey),
        maskedSecret: toBase64Url(mask(secret, secretKey, message.publicKey, invite)),
        id: pairing.partner.id,
        inviterId: pairing.ownId,
        owners: pairing.owners,
      }
      answering = answering.then(() => answer(channel, toBase64Url(message.publicKey), pairing, welcome))
    },
  })
  if (link) rendezvous.mesh.adopt(link, { path: 'direct' })
  rendezvous.mesh.setUrgent(!spent)

  return {
    close() {
      closed = true
      rendezvous.close()
    },
  }
}

export interface AcceptOptions extends InviteOptions, ObstacleListener {
  readonly signal: AbortSignal
}

/** Keeps trying until it is answered or aborted: the inviter may be in another app, sending this very link. */
export async function acceptInvite(options: AcceptOptions): Promise<Pairing> {
  const invite = readInvite(options.invite)
  const { secretKey, publicKey } = createKeyPair()
  const answer = deferred<Pairing>()

  const rendezvous = meet(options, {
    secret: invite,
    device: options.device,
    schema: Message,
    onObstacle: options.onObstacle,
    onDelay: options.onDelay,
    onChannel: (channel) => {
      const known = options.known?.().map(({ secret, ownId }) => proof(secret, ownId, publicKey, invite))
      const proofs = [...new Set(known)].slice(0, MAX_PROOFS)
      send(channel, { type: 'join', publicKey: toBase64Url(publicKey), proofs } satisfies Outgoing)
    },
    onMessage: (message, { id, name }) => {
      if (message.type === 'welcome') {
        const secret = secretText(mask(message.maskedSecret, secretKey, message.publicKey, invite))
        if (!secretBytes(secret)) return
        const { inviterId = id, id: ownId, owners } = message
        answer.resolve({ secret, partner: { id: inviterId, name }, ownId, ...(owners && { owners }) })
      } else if (message.type === 'spent') {
        answer.reject(new GroupError('INVITE_SPENT', 'The invite has already been used by another device'))
      } else if (message.type === 'own') {
        answer.reject(new GroupError('INVITE_OWN', 'The invite was made on this device'))
      }
    },
  })
  if (options.link) rendezvous.mesh.adopt(options.link, { path: 'direct' })
  rendezvous.mesh.setUrgent(true)
  return unlessAborted(answer.promise, options.signal).finally(() => rendezvous.close())
}
