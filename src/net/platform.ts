import { systemClock, type Cancel, type Clock } from '../base/clock.ts'
import { openTabSocket, openWebSocket, type OpenSocket } from './relay/socket.ts'
import { SocketPool } from './relay/socket-pool.ts'
import type { Dial } from './webrtc/dialler.ts'

/** The same shape as the browser's `RTCIceServer`, so that programs for Node need no DOM types. */
export interface IceServer {
  urls: string | string[]
  username?: string
  credential?: string
}

/** What the network layer needs from the device that it runs on. */
export interface Platform {
  readonly clock: Clock
  readonly openSocket: OpenSocket
  /** The sockets that the groups on this page share. */
  readonly sockets: SocketPool
  /** Reaches this device's other tabs. Absent outside browsers. */
  readonly openTabSocket?: OpenSocket | undefined
  /** Null where there is no WebRTC. */
  readonly dial: Dial | null
  /** Reports moments at which the network has probably changed. */
  readonly onWake: (listener: () => void) => Cancel
}

function dialOnDemand(iceServers: readonly IceServer[]): Dial {
  return (request) => {
    let cancelled = false
    let leave: Cancel | null = null
    import('./webrtc/webrtc-room.ts')
      .then(({ enterRoom }) => {
        if (!cancelled) leave = enterRoom(request, iceServers, systemClock)
      })
      .catch((cause: unknown) => console.warn('Tandem could not start WebRTC and stays on the relay.', cause))
    return () => {
      cancelled = true
      leave?.()
    }
  }
}

function onWake(listener: () => void): Cancel {
  if (typeof document === 'undefined') return () => {}
  const listening = new AbortController()
  window.addEventListener('online', listener, listening)
  document.addEventListener('visibilitychange', listener, listening)
  return () => listening.abort()
}

const pageSockets = /* @__PURE__ */ new SocketPool()

export function realPlatform(iceServers: readonly IceServer[]): Platform {
  return {
    clock: systemClock,
    openSocket: openWebSocket,
    sockets: pageSockets,
    openTabSocket:
      typeof indexedDB === 'undefined' || typeof location === 'undefined' ? undefined : openTabSocket,
    dial: typeof RTCPeerConnection === 'undefined' ? null : dialOnDemand(iceServers),
    onWake,
  }
}
