import type { Clock } from '../../base/clock.ts'
import { Link } from '../link/link.ts'
import { RepeatingLink } from '../link/repeating-link.ts'

/** Unordered, so that one lost packet holds up no other. The link restores the order. */
export function createChannel(connection: RTCPeerConnection, id: number): RTCDataChannel {
  return connection.createDataChannel('tandem', { negotiated: true, id, ordered: false })
}

/** A link over an open data channel. It owns the peer connection, and ends it by calling `hangUp`. */
export class WebrtcLink extends RepeatingLink {
  constructor(connection: RTCPeerConnection, channel: RTCDataChannel, clock: Clock, hangUp: () => void) {
    super(new Packets(connection, channel, hangUp), clock)
  }
}

class Packets extends Link {
  readonly #channel: RTCDataChannel
  protected readonly release: () => void

  constructor(connection: RTCPeerConnection, channel: RTCDataChannel, hangUp: () => void) {
    super()
    this.#channel = channel
    this.release = hangUp
    channel.binaryType = 'arraybuffer'
    channel.addEventListener('message', ({ data }) => {
      if (data instanceof ArrayBuffer) this.receive(new Uint8Array(data))
    })
    channel.addEventListener('close', () => this.close())
    // A connection that is merely "disconnected" often comes back, so it is kept.
    connection.addEventListener('connectionstatechange', () => {
      if (connection.connectionState === 'failed') this.close()
    })
  }

  protected transmit(bytes: Uint8Array): void {
    try {
      this.#channel.send(bytes as Uint8Array<ArrayBuffer>)
    } catch {
      // The frame is lost, so the link is over. The sender may be in the middle of a loop over its links.
      queueMicrotask(() => this.close())
    }
  }
}
