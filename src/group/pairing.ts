import { x25519 } from '@noble/curves/ed25519.js'
import { concatBytes } from '@noble/hashes/utils.js'
import * as v from 'valibot'
import type { Channel } from '../net/channel.ts'
import { DeviceId } from '../net/greeting.ts'
import { derive } from '../net/keys.ts'
import type { Link } from '../net/link.ts'
import { Mesh } from '../net/mesh.ts'
import { realPlatform, type Platform } from '../net/platform.ts'
import { encodeJson, fromBase64Url, parseJson, toBase64Url } from '../net/text.ts'
import { aborted, GroupError } from './errors.ts'
import { readInvite } from './invite.ts'
import { shortName } from './options.ts'
import { createSecret, readSecret, secretToken } from './secret.ts'

const LANE = 1
/** How long a wait may last before its cause is worth showing. */
const DELAY_MS = 5000

export interface Device {
  readonly id: string
  readonly name: string
}

export interface Pairing {
  readonly secret: string
  readonly partner: Device
  /** The id that this device goes by in that group. */
  readonly ownId: string
}

interface InviteOptions {
  readonly invite: string
  readonly servers: readonly string[]
  readonly device: Device
  /** A direct link that the two devices made without a server. */
  readonly link?: Link
  readonly platform?: Platform
}

const Key = v.pipe(v.string(), v.transform(fromBase64Url), v.instance(Uint8Array), v.length(32))
const Message = v.variant('type', [
  v.object({ type: v.literal('join'), publicKey: Key }),
  v.object({ type: v.literal('welcome'), publicKey: Key, maskedSecret: Key, id: DeviceId }),
  v.object({ type: v.literal('spent') }),
  v.object({ type: v.literal('own') }),
])
type Message = v.InferOutput<typeof Message>

function send(channel: Channel, message: v.InferInput<typeof Message>): void {
  channel.send(LANE, encodeJson(message))
}

/**
 * Hides the group's secret, or reveals it again, with a key that is used once. The link is sealed already, but by
 * the invite, which stays in chat histories: with it, a recording of the exchange must still yield nothing.
 */
function mask(
  secret: Uint8Array,
  ownKey: Uint8Array,
  theirPublicKey: Uint8Array,
  invite: string,
): Uint8Array {
  const shared = concatBytes(x25519.getSharedSecret(ownKey, theirPublicKey), readInvite(invite))
  return derive(shared, 'pairing').map((byte, index) => byte ^ (secret[index] ?? 0))
}

/** The devices that hold an invite meet as a group of their own, on the relay alone. */
async function meet(
  { invite, servers, device, link, platform }: InviteOptions,
  listener: {
    message(message: Message, from: Device, channel: Channel): void
    changed(mesh: Mesh): void
  },
): Promise<{ mesh: Mesh; platform: Platform }> {
  const secret = readInvite(invite)
  const relayOnly = { ...(platform ?? (await realPlatform([]))), dial: null, openTabSocket: undefined }
  const mesh: Mesh = new Mesh({
    secret,
    device: { id: device.id, name: shortName(device.name) },
    servers,
    platform: relayOnly,
    onMessage: ({ greeting: { id, name } }, channel, _lane, bytes) => {
      const message = parseJson(Message, bytes)
      if (message) listener.message(message, { id, name }, channel)
    },
    onChange: () => listener.changed(mesh),
  })
  if (link) mesh.adopt(link, { path: 'direct' })
  return { mesh, platform: relayOnly }
}

export interface OfferOptions extends InviteOptions {
  /** Whether it was used before this offer, as after a reload. */
  readonly spent?: boolean
  /** Brings a wiped or replaced device back into an existing group, under the id that it had there. */
  readonly rejoin?: { readonly secret: string; readonly deviceId: string } | undefined
  readonly onPaired: (pairing: Pairing) => void
  readonly onServer?: (reachable: boolean) => void
}

/** Pairs with the first device that brings the invite, and turns the others away until closed. */
export function offerInvite(options: OfferOptions): { close(): void } {
  let spent = options.spent ?? false
  let welcomed: { readonly theirKey: string; readonly welcome: v.InferInput<typeof Message> } | null = null
  let reachable: boolean | null = null
  const reportServer = (now: boolean): void => {
    if (now !== reachable) options.onServer?.(now)
    reachable = now
  }
  readInvite(options.invite)

  const opening = meet(options, {
    message: (message, from, channel) => {
      if (message.type !== 'join') return
      if (from.id === options.device.id) return send(channel, { type: 'own' })
      // A welcome may be lost with its link. Only the key that it was made for can open it again.
      const theirKey = toBase64Url(message.publicKey)
      if (spent) return send(channel, welcomed?.theirKey === theirKey ? welcomed.welcome : { type: 'spent' })
      const { secretKey, publicKey } = x25519.keygen()
      const { secret, deviceId: id } = options.rejoin ?? { secret: createSecret(), deviceId: from.id }
      const maskedSecret = toBase64Url(mask(readSecret(secret), secretKey, message.publicKey, options.invite))
      spent = true
      welcomed = {
        theirKey,
        welcome: { type: 'welcome', publicKey: toBase64Url(publicKey), maskedSecret, id },
      }
      send(channel, welcomed.welcome)
      void opening.then(({ mesh }) => mesh.setUrgent(false))
      options.onPaired({ secret, partner: { ...from, id }, ownId: options.device.id })
    },
    changed: (mesh) => (mesh.reachesServer || reachable !== null) && reportServer(mesh.reachesServer),
  }).then(({ mesh, platform }) => {
    mesh.setUrgent(!spent)
    return { mesh, stopWaiting: platform.clock.after(DELAY_MS, () => reportServer(mesh.reachesServer)) }
  })

  return {
    close: () =>
      void opening.then(({ mesh, stopWaiting }) => {
        stopWaiting()
        mesh.close()
      }),
  }
}

export interface AcceptOptions extends InviteOptions {
  readonly signal: AbortSignal
  readonly onDelay?: (cause: 'no-server' | 'no-answer') => void
}

/** Keeps trying until it is answered or aborted: the inviter may be in another app, sending this very link. */
export async function acceptInvite(options: AcceptOptions): Promise<Pairing> {
  const { signal, invite } = options
  const { secretKey, publicKey } = x25519.keygen()
  const asked = new WeakSet<Channel>()
  let settle: { resolve(pairing: Pairing): void; reject(error: Error): void }
  const answer = new Promise<Pairing>((resolve, reject) => (settle = { resolve, reject }))
  let late = false
  let reported: string | null = null
  const reportDelay = (mesh: Mesh): void => {
    const cause = mesh.reachesServer ? 'no-answer' : 'no-server'
    if (!late || cause === reported) return
    reported = cause
    options.onDelay?.(cause)
  }

  const { mesh, platform } = await meet(options, {
    message: (message, partner) => {
      if (message.type === 'welcome') {
        const secret = secretToken.write(mask(message.maskedSecret, secretKey, message.publicKey, invite))
        settle.resolve({ secret, partner, ownId: message.id })
      } else if (message.type === 'spent') {
        settle.reject(new GroupError('INVITE_SPENT', 'The invite has already been used by another device'))
      } else if (message.type === 'own') {
        settle.reject(new GroupError('INVITE_OWN', 'The invite was made on this device'))
      }
    },
    changed: (current) => {
      reportDelay(current)
      for (const { best } of current.connections) {
        if (!best || asked.has(best)) continue
        asked.add(best)
        send(best, { type: 'join', publicKey: toBase64Url(publicKey) })
      }
    },
  })
  mesh.setUrgent(true)
  const stopWaiting = platform.clock.after(DELAY_MS, () => {
    late = true
    reportDelay(mesh)
  })
  const abort = (): void => settle.reject(aborted(signal))
  signal.addEventListener('abort', abort)
  if (signal.aborted) abort()
  try {
    return await answer
  } finally {
    signal.removeEventListener('abort', abort)
    stopWaiting()
    mesh.close()
  }
}
