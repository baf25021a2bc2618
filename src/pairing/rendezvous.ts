import { x25519 } from '@noble/curves/ed25519.js'
import { concatBytes } from '@noble/hashes/utils.js'
import * as v from 'valibot'
import type { Clock } from '../base/clock.ts'
import { encodeJson, fromBase64Url, parseJson, toBase64Url } from '../base/codecs.ts'
import { createKeyPair } from '../base/key-pair.ts'
import { derive } from '../base/keys.ts'
import { shortName } from '../net/greeting.ts'
import type { Channel } from '../net/link/channel.ts'
import { LOADED_LINK_CODE } from '../net/link-code.ts'
import { Mesh } from '../net/mesh.ts'
import { realPlatform, type Platform } from '../net/platform.ts'
import { ObstacleWatch, type WatchOptions } from './obstacles.ts'

const LANE = 1

export const Key = v.pipe(v.string(), v.transform(fromBase64Url), v.instance(Uint8Array), v.length(32))

export interface Device {
  readonly id: string
  readonly name: string
}

export interface Network {
  readonly servers: readonly string[]
  readonly platform?: Platform | undefined
}

interface RendezvousOptions<Message> extends WatchOptions {
  readonly secret: Uint8Array
  readonly topic?: string
  readonly sharesSocket?: boolean | undefined
  readonly device: Device
  readonly schema: v.GenericSchema<unknown, Message>
  readonly onMessage: (message: Message, from: Device, channel: Channel) => void
  /** Called once for each channel, since what was sent on an earlier one may have been lost with it. */
  readonly onChannel?: (channel: Channel) => void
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
  const watch = new ObstacleWatch(
    relayOnly(network.platform),
    network.servers,
    {
      connectedServers: () => mesh.connectedServers,
      // An invite may be answered by several tabs, of which one that matches is enough.
      mismatch: () =>
        mesh.connections.some(({ greeting }) => greeting.id !== device.id) ? null : mesh.mismatch,
    },
    options,
  )
  const { platform } = watch
  const seen = new WeakSet<Channel>()
  const mesh: Mesh = new Mesh({
    code: LOADED_LINK_CODE,
    secret,
    topic,
    device: { id: device.id, name: shortName(device.name) },
    servers: network.servers,
    platform,
    stranger: true,
    sharesSocket: options.sharesSocket,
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
  const close = (): void => {
    watch.stop()
    mesh.close()
  }
  return { mesh, clock: platform.clock, close }
}

/** One end of an X25519 exchange. */
export class KeyAgreement {
  readonly #keys = createKeyPair()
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
