import { WebrtcProvider, type SignalingConn } from 'y-webrtc'
import { Doc } from 'yjs'
import type { Cancel, Clock } from '../../base/clock.ts'
import type { DialRequest } from './dialler.ts'
import { createChannel, WebrtcLink } from './webrtc-link.ts'

/** Agreed in advance, and clear of the ids that browsers give to y-webrtc's own channel. */
const CHANNEL_ID = 42

/** Providers of one server share its socket. */
const guarded = new WeakSet<SignalingConn>()

/**
 * y-webrtc throws on a malformed signal, and on an answer to a connection that it has dropped meanwhile. Such a signal
 * is as good as lost, and the dialler tries again.
 */
function dropUnusableSignals(socket: SignalingConn): void {
  if (guarded.has(socket)) return
  guarded.add(socket)
  const emit = socket.emit.bind(socket)
  socket.emit = (name, args) => {
    try {
      emit(name, args)
    } catch (error) {
      if (name !== 'message') throw error
    }
  }
}

/**
 * Lets y-webrtc make a peer connection, and takes it over once our own channel on it opens. From then on the
 * provider can be ended, so it keeps no socket to the server and never redials behind our back.
 */
export function enterRoom(request: DialRequest, iceServers: readonly RTCIceServer[], clock: Clock): Cancel {
  const unopened = new Set<() => void>()

  class AdoptedConnection extends RTCPeerConnection {
    constructor(configuration?: RTCConfiguration) {
      super(configuration)
      const channel = createChannel(this, CHANNEL_ID)
      const hangUp = (): void => super.close()
      unopened.add(hangUp)
      channel.addEventListener('open', () => {
        if (unopened.delete(hangUp)) request.onLink(new WebrtcLink(this, channel, clock, hangUp))
      })
    }

    /** Called by y-webrtc when either device ends its provider. The connection is not its to close. */
    override close(): void {}
  }

  // The server knows the room's name, so the provider gets a document with nothing in it.
  const empty = new Doc()
  const provider = new WebrtcProvider(request.room, empty, {
    signaling: [request.server],
    maxConns: 1,
    filterBcConns: false,
    peerOpts: {
      config: { iceServers },
      wrtc: { RTCPeerConnection: AdoptedConnection, RTCSessionDescription, RTCIceCandidate },
    },
  })

  let ended = false
  const socket = provider.signalingConns[0] as SignalingConn
  dropUnusableSignals(socket)
  const waiting = (): void => {
    if (!ended) request.onWaiting()
  }
  // The provider subscribes to its room once its key promise has settled and its socket is open.
  void provider.key.then(() => (socket.connected ? waiting() : socket.once('connect', waiting)))

  return () => {
    ended = true
    // In this order: `destroy` alone leaves the socket open, and a second socket doubles every later signal.
    provider.disconnect()
    provider.destroy()
    void provider.key.then(() => provider.room?.destroy())
    empty.destroy()
    for (const hangUp of unopened) hangUp()
    unopened.clear()
  }
}
