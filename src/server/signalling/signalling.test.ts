import { once } from 'node:events'
import { createServer, type Server } from 'node:http'
import { afterEach, beforeEach, expect, test, vi } from 'vitest'
import { type ClientOptions, WebSocketServer } from 'ws'
import { boundAddress } from '../origins.ts'
import { connectTo, publish } from '../testing/mount.ts'
import { MAX_BACKLOG_BYTES, MAX_MESSAGE_BYTES, MAX_TOPICS_PER_SOCKET, PING_INTERVAL_MS } from './limits.ts'
import { attachSignalling, type Signalling } from './signalling.ts'

let httpServer: Server
let signalling: Signalling

beforeEach(async () => {
  vi.useFakeTimers({ toFake: ['setInterval', 'clearInterval'] })
  httpServer = createServer()
  signalling = attachSignalling(httpServer)
  await once(httpServer.listen(0, '127.0.0.1'), 'listening')
})

afterEach(async () => {
  await signalling.close()
  httpServer.close()
  vi.useRealTimers()
})

function connect(options: ClientOptions = {}, path = '/signal') {
  return connectTo(`ws://127.0.0.1:${boundAddress(httpServer).port}${path}`, options)
}

async function subscriber(...topics: string[]) {
  const client = await connect()
  client.send({ type: 'subscribe', topics })
  await client.received()
  return client
}

const topicNames = (count: number) => Array.from({ length: count }, (_, index) => `topic ${index}`)

function publishOfSize(bytes: number) {
  return publish('room', 'x'.repeat(bytes - JSON.stringify(publish('room', '')).length))
}

test('a publish reaches each subscriber of its topic once, the sender included', async () => {
  const [alice, bob, carol] = [
    await subscriber('room'),
    await subscriber('room', 'room'),
    await subscriber('other'),
  ]
  const message = { ...publish('room'), from: 'alice' }
  alice.send(message)
  expect(await alice.received()).toEqual([message])
  expect(await bob.received()).toEqual([message])
  expect(await carol.received()).toEqual([])
})

test('unsubscribing ends that topic only', async () => {
  const alice = await subscriber('left', 'kept')
  alice.send({ type: 'unsubscribe', topics: ['left', 'never joined'] })
  alice.send(publish('left'))
  alice.send(publish('kept'))
  expect(await alice.received()).toEqual([publish('kept')])
})

test.each([
  ['broken JSON', '{', [1008, 'Not a signalling message']],
  ['null', 'null', [1008, 'Not a signalling message']],
  ['an unknown type', '{"type":"shout"}', [1008, 'Not a signalling message']],
  ['a publish with no topic', '{"type":"publish"}', [1008, 'Not a signalling message']],
  ['binary data', Buffer.from('{"type":"ping"}'), [1003, 'Messages must be text']],
  [
    'an oversized message',
    JSON.stringify(publishOfSize(MAX_MESSAGE_BYTES + 1)),
    [1009, 'At most 65536 bytes per message'],
  ],
])('%s closes that socket and no other', async (_name, junk, closeFrame) => {
  const [alice, bob] = [await subscriber('room'), await subscriber('room')]
  alice.socket.send(junk)
  alice.send(publish('room'))
  expect(await alice.closed).toEqual(closeFrame)
  expect(await bob.received()).toEqual([])
})

test('a message of the largest size passes', async () => {
  const alice = await subscriber('room')
  alice.send(publishOfSize(MAX_MESSAGE_BYTES))
  expect(await alice.received()).toEqual([publishOfSize(MAX_MESSAGE_BYTES)])
})

test('deeply nested data passes', async () => {
  const alice = await subscriber('room')
  alice.socket.send(`{"type":"publish","topic":"room","data":${'['.repeat(30_000)}${']'.repeat(30_000)}}`)
  expect((await alice.received()).length).toBe(1)
})

test('the limit on topics counts those held now', async () => {
  const alice = await subscriber(...topicNames(MAX_TOPICS_PER_SOCKET))
  alice.send({ type: 'unsubscribe', topics: topicNames(1) })
  alice.send({ type: 'subscribe', topics: ['replacement'] })
  expect(await alice.received()).toEqual([])

  alice.send({ type: 'subscribe', topics: ['one too many'] })
  expect(await alice.closed).toEqual([1008, 'At most 100 topics per socket'])
})

test('a socket that stops answering pings is ended, and a quiet one is kept', async () => {
  const [dead, quiet] = [await connect({ autoPong: false }), await connect()]
  vi.advanceTimersByTime(PING_INTERVAL_MS)
  await once(quiet.socket, 'ping')
  await quiet.received()

  vi.advanceTimersByTime(PING_INTERVAL_MS)
  expect(await dead.closed).toEqual([1006, ''])
  expect(await quiet.received()).toEqual([])
})

test('a subscriber that does not read is dropped rather than queued for', async () => {
  const [stalled, sender] = [await subscriber('room'), await connect()]
  stalled.socket.pause()
  // The kernel's buffers take some megabytes before the server's own begins to fill.
  for (let sent = 0; sent < 4 * MAX_BACKLOG_BYTES; sent += MAX_MESSAGE_BYTES) {
    sender.send(publishOfSize(MAX_MESSAGE_BYTES))
  }
  await sender.received()
  stalled.socket.resume()
  expect(await stalled.closed).toEqual([1006, ''])
})

test('closing tells clients why, and does not wait for one that never answers', async () => {
  const [alice, stalled] = [await connect(), await connect()]
  stalled.socket.pause()
  const startedAt = performance.now()
  await signalling.close()
  expect(performance.now() - startedAt).toBeLessThan(10_000)
  expect(await alice.closed).toEqual([1001, 'The server is shutting down'])
  stalled.socket.terminate()
})

test('another path is refused, unless the HTTP server has another taker for it', async () => {
  await expect(connect({}, '/other')).rejects.toThrow('404')

  const other = new WebSocketServer({ noServer: true })
  httpServer.on('upgrade', (request, stream, head) => {
    other.handleUpgrade(request, stream, head, (socket) => socket.close(4000, 'Taken'))
  })
  expect(await (await connect({}, '/other')).closed).toEqual([4000, 'Taken'])
})
