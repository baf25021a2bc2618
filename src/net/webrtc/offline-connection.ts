import type { Link } from '../link/link.ts'
import { cardFromSdp, sdpFromCard, type CallCard } from './compact-sdp.ts'
import { createChannel, WebrtcLink } from './webrtc-link.ts'

/** Local addresses take milliseconds to find, but without any network a browser may never say that it is done. */
const GATHER_MS = 3000

class CallError extends Error {
  override readonly name = 'CallError'
  readonly code = 'NO_WEBRTC'
}

export interface CallLinks {
  /** For agreeing on a group. Closing it leaves the other link open. */
  readonly pairing: Link
  /** For that group. Closing it ends the call. */
  readonly group: Link
}

/** A WebRTC connection within one network, for which people carry the offer and the answer. It asks no server. */
export class OfflineCall {
  /** Stays pending if the devices never reach each other. */
  readonly links: Promise<CallLinks>
  readonly #connection: RTCPeerConnection

  constructor() {
    try {
      this.#connection = new RTCPeerConnection({ iceServers: [] })
    } catch (cause) {
      throw new CallError('This browser has no WebRTC, or it is turned off', { cause })
    }
    this.links = Promise.all([
      this.#openLink(0, (channel) => channel.close()),
      this.#openLink(1, () => this.close()),
    ]).then(([pairing, group]) => ({ pairing, group }))
  }

  offer(): Promise<CallCard> {
    return this.#ownCard()
  }

  async answer(offer: CallCard): Promise<CallCard> {
    await this.#connection.setRemoteDescription({ type: 'offer', sdp: sdpFromCard(offer, 'offer') })
    return this.#ownCard()
  }

  accept(answer: CallCard): Promise<void> {
    return this.#connection.setRemoteDescription({ type: 'answer', sdp: sdpFromCard(answer, 'answer') })
  }

  close(): void {
    this.#connection.close()
  }

  #openLink(id: number, release: (channel: RTCDataChannel) => void): Promise<Link> {
    const channel = createChannel(this.#connection, id)
    // Not sooner: a link ends when its connection fails, and one that waits for the second scan may fail and recover.
    return new Promise((resolve) => {
      const opened = (): void => resolve(new WebrtcLink(this.#connection, channel, () => release(channel)))
      channel.addEventListener('open', opened, { once: true })
    })
  }

  async #ownCard(): Promise<CallCard> {
    const connection = this.#connection
    const gathered = new Promise<void>((resolve) => {
      connection.addEventListener('icecandidate', ({ candidate }) => candidate === null && resolve())
      setTimeout(resolve, GATHER_MS)
    })
    await connection.setLocalDescription()
    await gathered
    const card = cardFromSdp(connection.localDescription?.sdp ?? '')
    if (!card) throw new CallError('This browser describes its connections in a form that no code can hold')
    return card
  }
}
