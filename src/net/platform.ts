import { systemClock, type Cancel, type Clock } from '../base/clock.ts'
import type { Fetch } from './http.ts'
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
  readonly fetch: Fetch
  /** The sockets that the groups on this page share. */
  readonly sockets: SocketPool
  /** Reaches this device's other tabs. Absent outside browsers. */
  readonly openTabSocket?: OpenSocket | undefined
  /** Null where there is no WebRTC. */
  readonly dial: Dial | null
  /** Reports moments at which the network has probably changed. */
  readonly onWake: (listener: () => void) => Cancel
  /** Reports that the page is put away, and may never run again. */
  readonly onHide: (listener: () => void) => Cancel
}

function dialOnDemand(
  servers: readonly string[],
  given: readonly IceServer[],
  host: Pick<Platform, 'clock' | 'fetch'>,
): Dial {
  let find: (() => Promise<IceServer[]>) | undefined
  // A small script of its own, so that the servers are asked while the large one still loads.
  async function findIceServers(): Promise<IceServer[]> {
    const { iceServersOf } = await import('./webrtc/ice-servers.ts')
    find ??= iceServersOf(servers, given, host)
    return find()
  }
  return (request) => {
    let cancelled = false
    let leave: Cancel | null = null
    Promise.all([import('./webrtc/webrtc-room.ts'), findIceServers()])
      .then(([{ enterRoom }, iceServers]) => {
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

function onHide(listener: () => void): Cancel {
  if (typeof document === 'undefined') return () => {}
  const listening = new AbortController()
  window.addEventListener('pagehide', listener, listening)
  document.addEventListener('visibilitychange', () => document.hidden && listener(), listening)
  return () => listening.abort()
}

const pageSockets = /* @__PURE__ */ new SocketPool()

/** Those of `servers` that are http(s) addresses add their own STUN and TURN servers. */
export function realPlatform(iceServers: readonly IceServer[], servers: readonly string[] = []): Platform {
  const host: Pick<Platform, 'clock' | 'fetch'> = {
    clock: systemClock,
    fetch: (url, init) => fetch(url, init),
  }
  return {
    ...host,
    openSocket: openWebSocket,
    sockets: pageSockets,
    openTabSocket:
      typeof indexedDB === 'undefined' || typeof location === 'undefined' ? undefined : openTabSocket,
    dial: typeof RTCPeerConnection === 'undefined' ? null : dialOnDemand(servers, iceServers, host),
    onWake,
    onHide,
  }
}
