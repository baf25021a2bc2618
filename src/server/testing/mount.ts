import { on, once } from 'node:events'
import { createServer } from 'node:http'
import { onTestFinished } from 'vitest'
import { type ClientOptions, WebSocket } from 'ws'
import { type MountOptions, mountServer } from '../../entries/server.ts'
import { boundAddress } from '../origins.ts'

export const publish = (topic: string, data: unknown = 'hello') => ({ type: 'publish', topic, data })

export async function connectTo(url: string, options: ClientOptions = {}) {
  const socket = new WebSocket(url, options)
  const closed = new Promise((resolve) =>
    socket.on('close', (code, reason) => resolve([code, String(reason)])),
  )
  const inbox = on(socket, 'message')
  await once(socket, 'open')
  const send = (message: object) => socket.send(JSON.stringify(message))
  const next = async (): Promise<{ type: string }> => JSON.parse(String((await inbox.next()).value[0]))

  /** All that has arrived since the last call. The server keeps order, so its pong marks the end. */
  async function received(): Promise<unknown[]> {
    send({ type: 'ping' })
    const messages = []
    for (let message = await next(); message.type !== 'pong'; message = await next()) messages.push(message)
    return messages
  }
  return { socket, closed, send, next, received }
}

/** The server inside an HTTP server of the test's own, until the test ends. */
export async function mount(options: MountOptions = {}) {
  const httpServer = createServer()
  const mounted = await mountServer(httpServer, options)
  httpServer.on('request', (request, response) => mounted.handle(request, response) || response.end('ours'))
  await once(httpServer.listen(0, '127.0.0.1'), 'listening')
  onTestFinished(async () => {
    await mounted.close()
    httpServer.close()
  })
  const host = `127.0.0.1:${boundAddress(httpServer).port}`
  const url = `ws://${host}/signal`

  return {
    url,
    get: async (path: string) => (await fetch(`http://${host}${path}`)).text(),
    connect: (headers?: Record<string, string>) => connectTo(url, { headers }),
    async subscriber(...topics: string[]) {
      const client = await connectTo(url)
      client.send({ type: 'subscribe', topics })
      await client.received()
      return client
    },
  }
}
