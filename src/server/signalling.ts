import type { IncomingMessage, Server } from 'node:http'
import type { Duplex } from 'node:stream'
import * as v from 'valibot'
import { type WebSocket, WebSocketServer } from 'ws'
import { ClientMessage, type ServerMessage } from '../net/signalling.ts'
import { Subscriptions } from './subscriptions.ts'

const SIGNAL_PATH = '/signal'
/** Our clients send at most about 24 KB: a 16 KiB frame, sealed and in base64. */
export const MAX_MESSAGE_BYTES = 64 * 1024
export const MAX_TOPICS_PER_SOCKET = 100
/** A subscriber this far behind is dropped. Its client reconnects and syncs again. */
export const MAX_BACKLOG_BYTES = 16 * 1024 * 1024
/** A socket that has not answered one ping by the next is dead. Browsers answer even from hidden tabs. */
export const PING_INTERVAL_MS = 15_000
const CLOSE_GRACE_MS = 1000

// Close codes of RFC 6455.
const GOING_AWAY = 1001
const UNSUPPORTED_DATA = 1003
const POLICY_VIOLATION = 1008

const PONG = JSON.stringify({ type: 'pong' } satisfies ServerMessage)

export interface Signalling {
  /** Ends every signalling socket. The HTTP server stays up. */
  close(): Promise<void>
}

/** Serves y-webrtc's signalling protocol at `/signal`. */
export function attachSignalling(httpServer: Server): Signalling {
  const sockets = new WebSocketServer({ noServer: true, maxPayload: MAX_MESSAGE_BYTES })
  const subscriptions = new Subscriptions<WebSocket>()
  const awaitingPong = new WeakSet<WebSocket>()

  function accept(socket: WebSocket): void {
    socket.on('message', (data, isBinary) => {
      if (socket.readyState !== socket.OPEN) return
      if (isBinary || !Buffer.isBuffer(data)) socket.close(UNSUPPORTED_DATA, 'Messages must be text')
      else receive(socket, data.toString(), subscriptions)
    })
    socket.on('pong', () => awaitingPong.delete(socket))
    socket.on('close', () => subscriptions.removeAll(socket))
    // ws has already closed the socket with the right code, but an unheard error would end the process.
    socket.on('error', () => {})
  }

  function upgrade(request: IncomingMessage, stream: Duplex, head: Buffer): void {
    if (request.url?.split('?')[0] === SIGNAL_PATH) {
      sockets.handleUpgrade(request, stream, head, accept)
    } else if (httpServer.listenerCount('upgrade') === 1) {
      // With another listener, such as Vite's hot reload, the request is theirs to answer.
      stream.on('error', () => {})
      stream.end('HTTP/1.1 404 Not Found\r\nConnection: close\r\n\r\n', () => stream.destroy())
    }
  }

  const reaper = setInterval(() => {
    for (const socket of sockets.clients) {
      if (awaitingPong.has(socket)) {
        socket.terminate()
      } else {
        awaitingPong.add(socket)
        socket.ping()
      }
    }
  }, PING_INTERVAL_MS).unref()
  httpServer.on('upgrade', upgrade)

  return {
    async close() {
      clearInterval(reaper)
      httpServer.off('upgrade', upgrade)
      for (const socket of sockets.clients) socket.close(GOING_AWAY, 'The server is shutting down')
      const deadline = setTimeout(() => {
        for (const socket of sockets.clients) socket.terminate()
      }, CLOSE_GRACE_MS)
      await new Promise((resolve) => sockets.close(resolve))
      clearTimeout(deadline)
    },
  }
}

const ClientText = v.pipe(v.string(), v.parseJson(), ClientMessage)

function receive(socket: WebSocket, text: string, subscriptions: Subscriptions<WebSocket>): void {
  const parsed = v.safeParse(ClientText, text)
  if (!parsed.success) return socket.close(POLICY_VIOLATION, 'Not a signalling message')

  const message = parsed.output
  switch (message.type) {
    case 'subscribe':
      for (const topic of message.topics) {
        subscriptions.add(socket, topic)
        if (subscriptions.countTopics(socket) > MAX_TOPICS_PER_SOCKET) {
          return socket.close(POLICY_VIOLATION, `At most ${MAX_TOPICS_PER_SOCKET} topics per socket`)
        }
      }
      return
    case 'unsubscribe':
      for (const topic of message.topics) subscriptions.remove(socket, topic)
      return
    case 'publish':
      // The text goes on as it came: encoding deeply nested JSON again would overflow the stack.
      for (const subscriber of subscriptions.subscribersOf(message.topic)) send(subscriber, text)
      return
    case 'ping':
      return send(socket, PONG)
  }
}

function send(socket: WebSocket, text: string): void {
  if (socket.bufferedAmount > MAX_BACKLOG_BYTES) socket.terminate()
  else socket.send(text)
}
