import { afterEach, expect, test, vi } from 'vitest'
import { SERVER, SimulatedNetwork } from './simulated-network.ts'

afterEach(() => vi.useRealTimers())

test.each(['up', 'down'])('a line takes its time going %s, and bytes are counted', (direction) => {
  vi.useFakeTimers()
  const network = new SimulatedNetwork()
  const host = network.addHost()
  const message = vi.fn()
  const socket = host.openSocket(SERVER, { opened() {}, message, closed() {} })
  const subscribe = JSON.stringify({ type: 'subscribe', topics: ['echo'] })
  socket.send(subscribe)
  vi.advanceTimersByTime(100)

  host[direction].bitsPerSecond = 8000
  const text = JSON.stringify({ type: 'publish', topic: 'echo' }).padEnd(1000)
  for (let count = 0; count < 3; count++) socket.send(text)
  vi.advanceTimersByTime(3000)
  expect(message).toHaveBeenCalledTimes(2)
  vi.advanceTimersByTime(2 * network.latencyMs)
  expect(message).toHaveBeenCalledTimes(3)
  expect([host.up.bytes, host.down.bytes]).toEqual([subscribe.length + 3000, 3000])
  expect(network.serverBytes).toEqual({ sent: host.down.bytes, received: host.up.bytes })
})
