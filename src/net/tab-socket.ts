import type { ClientMessage } from './signalling.ts'
import type { OpenSocket } from './socket.ts'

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
