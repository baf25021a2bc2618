import type { IncomingMessage, Server } from 'node:http'
import type { Duplex } from 'node:stream'
import { WebSocket, WebSocketServer } from 'ws'
import { clientAddress } from './addresses.ts'
import { Hub } from './hub.ts'
import { MAX_MESSAGE_BYTES, PING_INTERVAL_MS, REFUSALS } from './limits.ts'
import type { RedisBus } from './redis-bus.ts'

const SIGNAL_PATH = '/signal'
const CLOSE_GRACE_MS = 1000
const GOING_AWAY = 1001

export interface Signalling {
  /** In Prometheus's text format. */
  metrics(): string
  /** Ends every signalling socket. The HTTP server stays up. */
  close(): Promise<void>
}

/** ws itself closes on an oversized or malformed frame, but gives no reason. */
class SocketWithCloseReason extends WebSocket {
  override close(code?: number, reason?: string | Buffer): void {
    if (code === undefined || reason !== undefined) super.close(code, reason)
    else super.close(code, REFUSALS[code === REFUSALS.size[0] ? 'size' : 'junk'][1])
  }
}

/** Serves y-webrtc's signalling protocol at `/signal`. */
export function attachSignalling(
  httpServer: Server,
  { bus, addressHeader }: { bus?: RedisBus; addressHeader?: string } = {},
): Signalling {
  const sockets = new WebSocketServer({
    noServer: true,
    maxPayload: MAX_MESSAGE_BYTES,
    WebSocket: SocketWithCloseReason,
  })
  const hub = new Hub(bus)

  function upgrade(request: IncomingMessage, stream: Duplex, head: Buffer): void {
    if (request.url?.split('?')[0] === SIGNAL_PATH) {
      const address = clientAddress(request, addressHeader)
      sockets.handleUpgrade(request, stream, head, (socket) => hub.accept(socket, address))
    } else if (httpServer.listenerCount('upgrade') === 1) {
      // With another listener, such as Vite's hot reload, the request is theirs to answer.
      stream.on('error', () => {})
      stream.end('HTTP/1.1 404 Not Found\r\nConnection: close\r\n\r\n', () => stream.destroy())
    }
  }

  const sweeper = setInterval(() => hub.sweep(), PING_INTERVAL_MS).unref()
  httpServer.on('upgrade', upgrade)

  return {
    metrics: () => hub.metrics(),
    async close() {
      clearInterval(sweeper)
      httpServer.off('upgrade', upgrade)
      hub.closeAll(GOING_AWAY, 'The server is shutting down')
      const deadline = setTimeout(() => {
        for (const socket of sockets.clients) socket.terminate()
      }, CLOSE_GRACE_MS)
      await new Promise((resolve) => sockets.close(resolve))
      clearTimeout(deadline)
    },
  }
}
