// A signalling server in this process, and a client of the protocol at `/signal`.
import assert from 'node:assert/strict'
import { once } from 'node:events'
import { createServer } from 'node:http'
import type { AddressInfo } from 'node:net'
import { mountServer, type MountedServer, type MountOptions } from 'tandem-kv/server'
import { WebSocket, type ClientOptions } from 'ws'

export const signalUrl = (origin: string): string => `${origin.replace('http', 'ws')}/signal`

export async function listen(options?: MountOptions) {
  const http = createServer()
  const mounted: MountedServer = await (options ? mountServer(http, options) : mountServer(http))
  http.on('request', (request, response) => {
    const handled: boolean = mounted.handle(request, response)
    if (!handled) response.end('Our own page')
  })
  await once(http.listen(0, '127.0.0.1'), 'listening')
  const origin = `http://127.0.0.1:${(http.address() as AddressInfo).port}`
  async function close(): Promise<void> {
    await mounted.close()
    http.close().closeAllConnections()
  }
  return { origin, servers: [signalUrl(origin)], close }
}

export async function connect(origin: string, options: ClientOptions = {}): Promise<WebSocket> {
  const socket = new WebSocket(signalUrl(origin), options)
  await once(socket, 'open')
  return socket
}

export function nextMessage(socket: WebSocket): Promise<Record<string, unknown>> {
  return new Promise((resolve, reject) => {
    socket.once('message', (data: Buffer) => resolve(JSON.parse(data.toString())))
    socket.once('close', (code, reason) => reject(new Error(`Closed with ${code}: ${reason.toString()}`)))
  })
}

/** The answer to a ping shows that the server has taken the message before it. */
export async function send(socket: WebSocket, message: object): Promise<void> {
  socket.send(JSON.stringify(message))
  socket.send(JSON.stringify({ type: 'ping' }))
  assert.equal((await nextMessage(socket)).type, 'pong')
}
