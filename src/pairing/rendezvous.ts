import { x25519 } from '@noble/curves/ed25519.js'
import { concatBytes } from '@noble/hashes/utils.js'
import * as v from 'valibot'
import type { Cancel, Clock } from '../base/clock.ts'
import { encodeJson, fromBase64Url, parseJson, toBase64Url } from '../base/codecs.ts'
import { derive } from '../base/keys.ts'
import { shortName } from '../net/greeting.ts'
import type { Channel } from '../net/link/channel.ts'
import { Mesh } from '../net/mesh.ts'
import { realPlatform, type Platform } from '../net/platform.ts'

const LANE = 1
/** How long a wait may last before its cause is worth showing. */
const DELAY_MS = 5000

export const Key = v.pipe(v.string(), v.transform(fromBase64Url), v.instance(Uint8Array), v.length(32))

export interface Device {
  readonly id: string
  readonly name: string
}

export interface Network {
  readonly servers: readonly string[]
  readonly platform?: Platform | undefined
}

export type Delay = 'no-server' | 'no-answer'

interface RendezvousOptions<Message> {
  readonly secret: Uint8Array
  readonly topic?: string
  readonly device: Device
  readonly schema: v.GenericSchema<unknown, Message>
  readonly onMessage: (message: Message, from: Device, channel: Channel) => void
  /** Called once for each channel, since what was sent on an earlier one may have been lost with it. */
  readonly onChannel?: (channel: Channel) => void
  readonly onServer?: ((reachable: boolean) => void) | undefined
  readonly onDelay?: ((cause: Delay) => void) | undefined
}

export interface Rendezvous {
  readonly mesh: Mesh
  readonly clock: Clock
  close(): void
}

export function send(channel: Channel, message: object): void {
  channel.send(LANE, encodeJson(message))
}

export function relayOnly(platform: Platform | undefined): Platform {
  return { ...(platform ?? realPlatform([])), dial: null, openTabSocket: undefined }
}

/** Devices that are about to pair meet as a group of their own, which dials no direct link. */
export function meet<Message>(network: Network, options: RendezvousOptions<Message>): Rendezvous {
  const { secret, topic, device } = options
  const platform = relayOnly(network.platform)
  const seen = new WeakSet<Channel>()
  const mesh: Mesh = new Mesh({
    secret,
    topic,
    device: { id: device.id, name: shortName(device.name) },
    servers: network.servers,
    platform,
    stranger: true,
    onMessage: ({ greeting: { id, name } }, channel, _lane, bytes) => {
      const message = parseJson(options.schema, bytes)
      if (message) options.onMessage(message, { id, name }, channel)
    },
    onChange: () => {
      watch.check()
      for (const { best } of mesh.connections) {
        if (!best || seen.has(best)) continue
        seen.add(best)
        options.onChannel?.(best)
      }
    },
  })
  const watch = watchServer(platform.clock, () => mesh.reachesServer, options)
  const close = (): void => {
    watch.stop()
    mesh.close()
  }
  return { mesh, clock: platform.clock, close }
}

/** Reports each change once, and blames nothing until the first connection has had its time. */
export function watchServer(
  clock: Clock,
  reachesServer: () => boolean,
  { onServer, onDelay }: Pick<RendezvousOptions<unknown>, 'onServer' | 'onDelay'>,
): { check(): void; stop: Cancel } {
  let late = false
  let reachable: boolean | undefined
  let delay: Delay | undefined
  const check = (): void => {
    const now = reachesServer()
    if (now !== reachable && (now || late || reachable)) onServer?.((reachable = now))
    const cause = now ? 'no-answer' : 'no-server'
    if (late && cause !== delay) onDelay?.((delay = cause))
  }
  const stop = clock.after(DELAY_MS, () => {
    late = true
    check()
  })
  return { check, stop }
}

/** One end of an X25519 exchange. */
export class KeyAgreement {
  readonly #keys = x25519.keygen()
  readonly publicKey = toBase64Url(this.#keys.publicKey)

  /** The key that both ends arrive at. Null if theirs is one of the few that would make it predictable. */
  agree(theirs: Uint8Array): Uint8Array | null {
    const ours = this.#keys.publicKey
    const both = this.publicKey < toBase64Url(theirs) ? concatBytes(ours, theirs) : concatBytes(theirs, ours)
    try {
      return derive(x25519.getSharedSecret(this.#keys.secretKey, theirs), 'agreement', both)
    } catch {
      return null
    }
  }
}
