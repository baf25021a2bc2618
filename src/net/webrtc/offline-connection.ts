import type { Clock } from '../../base/clock.ts'
import type { Link } from '../link/link.ts'
import { compactSdp, expandSdp, type CompactSdp } from './compact-sdp.ts'
import { createChannel, WebrtcLink } from './webrtc-link.ts'

/** Local addresses take milliseconds to find, but without any network a browser may never say that it is done. */
const GATHER_MS = 3000

export class OfflineConnectionError extends Error {
  override readonly name = 'OfflineConnectionError'
  readonly code = 'NO_WEBRTC'
}

export interface OfflineLinks {
  /** For agreeing on a group. Closing it leaves the other link open. */
  readonly pairing: Link
  /** For that group. Closing it ends the connection. */
  readonly group: Link
}

/** A WebRTC connection within one network, for which people carry the offer and the answer. It asks no server. */
export class OfflineConnection {
  /** Stays pending if the devices never reach each other. */
  readonly links: Promise<OfflineLinks>
  readonly #connection: RTCPeerConnection
  readonly #clock: Clock

  constructor(clock: Clock) {
    this.#clock = clock
    try {
      this.#connection = new RTCPeerConnection({ iceServers: [] })
    } catch (cause) {
      throw new OfflineConnectionError('Pairing with no server needs a browser that has WebRTC turned on', {
        cause,
      })
    }
    this.links = Promise.all([
      this.#openLink(0, (channel) => channel.close()),
      this.#openLink(1, () => this.close()),
    ]).then(([pairing, group]) => ({ pairing, group }))
  }

  offer(): Promise<CompactSdp> {
    return this.#localDescription()
  }

  async answer(offer: CompactSdp): Promise<CompactSdp> {
    await this.#connection.setRemoteDescription({ type: 'offer', sdp: expandSdp(offer, 'offer') })
    return this.#localDescription()
  }

  accept(answer: CompactSdp): Promise<void> {
    return this.#connection.setRemoteDescription({ type: 'answer', sdp: expandSdp(answer, 'answer') })
  }

  close(): void {
    this.#connection.close()
  }

  #openLink(id: number, release: (channel: RTCDataChannel) => void): Promise<Link> {
    const channel = createChannel(this.#connection, id)
    // Not sooner: a link ends when its connection fails, and one that waits for the second scan may fail and recover.
    return new Promise((resolve) => {
      const opened = (): void =>
        resolve(new WebrtcLink(this.#connection, channel, this.#clock, () => release(channel)))
      channel.addEventListener('open', opened, { once: true })
    })
  }

  async #localDescription(): Promise<CompactSdp> {
    const connection = this.#connection
    const gathered = new Promise<void>((resolve) => {
      connection.addEventListener('icecandidate', ({ candidate }) => candidate === null && resolve())
      this.#clock.after(GATHER_MS, resolve)
    })
    await connection.setLocalDescription()
    await gathered
    const description = compactSdp(connection.localDescription?.sdp ?? '')
    if (!description)
      throw new OfflineConnectionError(
        'This browser describes its connections in a form that no code can hold',
      )
    return description
  }
}
