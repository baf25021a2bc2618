import { afterEach, beforeEach, expect, test, vi } from 'vitest'
import { systemClock } from '../../base/clock.ts'
import type { SocketListener } from './socket.ts'
import { SpareSockets } from './spare-sockets.ts'

beforeEach(() => void vi.useFakeTimers())
afterEach(() => void vi.useRealTimers())

function withOneSpare() {
  const made: { url: string; server: SocketListener; send: () => void; close: () => void }[] = []
  const spares = new SpareSockets((url, server) => {
    const socket = { url, server, send: vi.fn(), close: vi.fn() }
    made.push(socket)
    return socket
  }, systemClock)
  spares.add('ws://a')
  return { spares, made, taker: { opened: vi.fn(), message: vi.fn(), closed: vi.fn() } }
}

test.each(['before', 'after'])(
  'a spare that opens %s it is taken acts as a new socket, and stays',
  async (when) => {
    const { spares, made, taker } = withOneSpare()
    if (when === 'before') made[0].server.opened()
    expect(spares.open('ws://a', taker)).toBe(made[0])
    expect(taker.opened).not.toHaveBeenCalled()
    if (when === 'after') made[0].server.opened()
    await vi.advanceTimersByTimeAsync(60_000)
    made[0].server.message('hello')
    made[0].server.closed({ code: 1013, reason: 'full' })

    expect(taker.opened).toHaveBeenCalledOnce()
    expect(taker.message).toHaveBeenCalledWith('hello')
    expect(taker.closed).toHaveBeenCalledWith({ code: 1013, reason: 'full' })
    expect(made[0].close).not.toHaveBeenCalled()
  },
)

test('a spare goes to one taker, and only for its own server', () => {
  const { spares, made, taker } = withOneSpare()
  const taken = ['ws://b', 'ws://a', 'ws://a'].map((url) => spares.open(url, taker))
  expect(taken.map((socket) => made.findIndex((each) => each === socket))).toEqual([1, 0, 2])
})

test.each(['was refused', 'has waited long'])('a spare that %s is closed, and not given out', (fate) => {
  const { spares, made, taker } = withOneSpare()
  if (fate === 'was refused') made[0].server.closed()
  else vi.advanceTimersByTime(10_000)
  expect(made[0].close).toHaveBeenCalledOnce()
  expect(spares.open('ws://a', taker)).toBe(made[1])
})
