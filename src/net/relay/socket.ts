import { WebSocket, type ClientOptions } from '#websocket'
import type { ClientMessage } from './signalling.ts'

export interface Socket {
  send(text: string): void
  close(): void
}

export interface SocketListener {
  opened(): void
  message(text: string): void
  /** May be called more than once. `frame` says why, if the server did. */
  closed(frame?: { readonly code: number; readonly reason: string }): void
}

export type OpenSocket = (url: string, listener: SocketListener) => Socket

/** Read only in Node, where `ws` would keep the process alive for 30 s if the server does not answer a close. */
const NODE_OPTIONS: ClientOptions & { readonly closeTimeout: number } = { closeTimeout: 1000 }

export const openWebSocket: OpenSocket = (url, listener) => {
  let socket: WebSocket
  try {
    socket = new WebSocket(url, NODE_OPTIONS)
  } catch {
    // As for a ws: URL on an https page. To the caller it is a server that cannot be reached.
    queueMicrotask(() => listener.closed())
    return { send: () => {}, close: () => {} }
  }
  socket.addEventListener('open', () => listener.opened())
  socket.addEventListener('message', ({ data }) => typeof data === 'string' && listener.message(data))
  socket.addEventListener('close', ({ code, reason }) => listener.closed({ code, reason }))
  socket.addEventListener('error', () => listener.closed())
  return {
    send: (text) => socket.readyState === socket.OPEN && socket.send(text),
    close: () => socket.close(),
  }
}

/** Stands in for a signalling server among the tabs of one browser, which then need no network to meet. */
export const openTabSocket: OpenSocket = (name, listener) => {
  const channel = new BroadcastChannel(name)
  channel.addEventListener('message', ({ data }) => typeof data === 'string' && listener.message(data))
  queueMicrotask(() => listener.opened())
  return {
    send(text) {
      const { type } = JSON.parse(text) as ClientMessage
      if (type === 'publish') channel.postMessage(text)
      if (type === 'ping') queueMicrotask(() => listener.message('{"type":"pong"}'))
    },
    close: () => channel.close(),
  }
}
