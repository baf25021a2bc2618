import { EventEmitter } from 'node:events'
import { expect, test } from 'vitest'
import { mount, publish } from '../testing/mount.ts'
import { Hub } from './hub.ts'
import { QUEUED_MESSAGE_BYTES } from './limits.ts'

const MIB = 1024 * 1024
const LARGE = 'x'.repeat(60_000)

const metric = (text, name) => Number(text.split(`\n${name} `)[1].split('\n')[0])
const drops = (text, cause) => metric(text, `tandem_dropped_sockets_total{cause="${cause}"}`)

/** A socket with no kernel beneath it: all that it is sent waits until `read`. It subscribes to a topic of its own. */
class StalledSocket extends EventEmitter {
  static made = 0
  OPEN = 1
  readyState = 1
  bufferedAmount = 0
  queue = []
  topic = `topic ${StalledSocket.made++}`

  constructor(hub, address) {
    super()
    hub.accept(this, address)
    this.emit('message', Buffer.from(JSON.stringify({ type: 'subscribe', topics: [this.topic] })), false)
  }

  fallBehind(bytes, data = LARGE) {
    const message = Buffer.from(JSON.stringify(publish(this.topic, data)))
    for (let sent = 0; sent < bytes; sent += message.length) this.emit('message', message, false)
    return this
  }

  send(data, _options, written) {
    this.bufferedAmount += data.length
    this.queue.push({ data, written })
  }

  read() {
    this.bufferedAmount = 0
    for (const { written } of this.queue.splice(0)) written()
  }

  close() {
    this.readyState = 2
  }

  terminate() {
    this.readyState = 3
    this.bufferedAmount = 0
    this.queue = []
  }
}

const hogs = (hub, address, count) =>
  Array.from({ length: count }, () => new StalledSocket(hub, address).fallBehind(15 * MIB))
const held = (sockets) => sockets.reduce((sum, { bufferedAmount }) => sum + bufferedAmount, 0)

test('an address holds at most 64 MiB, and its slow reader outlasts its hogs', () => {
  const hub = new Hub(undefined)
  const slow = new StalledSocket(hub, 'school').fallBehind(MIB)
  const greedy = hogs(hub, 'school', 10)
  expect(held(greedy)).toBeLessThan(64 * MIB)
  expect(drops(hub.metrics(), 'address_backlog')).toBe(6)

  // Now it is the slow reader's own message that spends the budget.
  slow.fallBehind(4 * MIB)
  expect([slow.readyState, drops(hub.metrics(), 'address_backlog')]).toEqual([slow.OPEN, 7])
})

test('the process holds at most 256 MiB, at the cost of the addresses that hold the most', () => {
  const hub = new Hub(undefined)
  const slow = new StalledSocket(hub, 'home').fallBehind(15.5 * MIB)
  const greedy = ['a', 'b', 'c', 'd', 'e'].flatMap((address) => hogs(hub, address, 4))
  expect(held([slow, ...greedy])).toBeLessThan(256 * MIB)
  expect([slow.readyState, drops(hub.metrics(), 'total_backlog')]).toEqual([slow.OPEN, 5])
})

test('what is read, and what a closed socket held, is given back', () => {
  const hub = new Hub(undefined)
  const [reader, leaver] = hogs(hub, 'home', 2)
  for (let round = 0; round < 6; round++) {
    reader.read()
    reader.fallBehind(15 * MIB)
  }
  reader.read()
  leaver.emit('close')
  expect([reader.readyState, metric(hub.metrics(), 'tandem_backlog_bytes')]).toEqual([reader.OPEN, 0])
})

test('a refused socket counts until it is gone, since it may never read its close frame', () => {
  const hub = new Hub(undefined)
  const refused = Array.from({ length: 6 }, () => {
    const [hog] = hogs(hub, 'school', 1)
    hog.emit('message', Buffer.from('junk'), false)
    return hog
  })
  expect(held(refused)).toBeLessThan(64 * MIB)
})

test('short messages count for what they cost', () => {
  const socket = new StalledSocket(new Hub(undefined), 'home')
  for (let count = 0; count < (16 * MIB) / QUEUED_MESSAGE_BYTES; count++) socket.fallBehind(1, '')
  expect(socket.readyState).not.toBe(socket.OPEN)
})

test('a waiting message does not hold on to what was read with it', () => {
  const socket = new StalledSocket(new Hub(undefined), 'home').fallBehind(1)
  const chunk = Buffer.alloc(65_536)
  const length = chunk.write(JSON.stringify(publish(socket.topic)))
  socket.emit('message', chunk.subarray(0, length), false)
  expect(socket.queue[1].data.buffer.byteLength).toBe(length)
})

test('on real sockets, a reader that fell behind beside hogs gets every message', async () => {
  const server = await mount()
  const sender = await server.connect()
  async function stall(topic, bytes) {
    const client = await server.subscriber(topic)
    client.socket.pause()
    const before = metric(await server.get('/metrics'), 'tandem_backlog_bytes')
    // The kernel's buffers come first, and their size varies.
    for (client.count = 0; ;) {
      for (let batch = 0; batch < 16; batch++, client.count++) sender.send(publish(topic, LARGE))
      await sender.received()
      const text = await server.get('/metrics')
      expect(metric(text, 'tandem_backlog_bytes')).toBeLessThanOrEqual(64 * MIB)
      if (metric(text, 'tandem_backlog_bytes') > before + bytes || drops(text, 'address_backlog'))
        return client
    }
  }
  const slow = await stall('slow', MIB)
  const greedy = []
  for (let count = 0; count < 5; count++) greedy.push(await stall(`hog ${count}`, 13 * MIB))
  expect(drops(await server.get('/metrics'), 'address_backlog')).toBe(1)

  slow.socket.resume()
  expect(await slow.received()).toHaveLength(slow.count)
  for (const { socket } of greedy) socket.terminate()
})
