import { afterEach, expect, test, vi } from 'vitest'
import { systemClock } from '../base/clock.ts'
import { Relay } from './relay/relay.ts'
import { mailboxUrlOf } from './mailbox/url.ts'
import { signalUrlOf } from './servers.ts'
import { iceServersOf } from './webrtc/ice-servers.ts'

afterEach(() => {
  vi.useRealTimers()
  vi.restoreAllMocks()
})

test.each([
  ['http://home.test:8080', 'ws://home.test:8080/signal', 'http://home.test:8080/mailbox'],
  ['HTTPS://Home.test/', 'wss://home.test/signal', 'https://home.test/mailbox'],
  ['https://home.test/tandem', 'wss://home.test/tandem/signal', 'https://home.test/tandem/mailbox'],
  ['https://home.test/tandem/#/play', 'wss://home.test/tandem/signal', 'https://home.test/tandem/mailbox'],
  ['https://home.test/config.json', 'wss://home.test/signal', 'https://home.test/mailbox'],
  ['https://home.test/signal', 'wss://home.test/signal', 'https://home.test/mailbox'],
  [
    'wss://home.test/tandem/signal?a=1',
    'wss://home.test/tandem/signal?a=1',
    'https://home.test/tandem/mailbox',
  ],
])('%s names its signalling and its mailbox', (server, signal, mailbox) => {
  expect([signalUrlOf(server), mailboxUrlOf(server)]).toEqual([signal, mailbox])
})

test('TURN credentials are renewed long before they expire, and the last ones outlast a failure', async () => {
  vi.useFakeTimers()
  const warn = vi.spyOn(console, 'warn').mockImplementation(() => {})
  const turn = (credential) => ({ urls: ['turn:home.test'], username: 'u', credential })
  const fetch = vi.fn(async () => Response.json({ iceServers: [turn(`${fetch.mock.calls.length}`)] }))
  const given = { urls: 'stun:own.test' }
  const read = iceServersOf(['https://home.test', 'wss://other.test/signal'], [given], {
    clock: systemClock,
    fetch,
  })
  expect([await read(), await read()]).toEqual([
    [given, turn('1')],
    [given, turn('1')],
  ])
  expect(fetch.mock.calls).toEqual([['https://home.test/config.json', expect.anything()]])

  vi.advanceTimersByTime(2 * 3_600_000)
  expect(await read()).toEqual([given, turn('2')])
  vi.advanceTimersByTime(2 * 3_600_000)
  fetch.mockImplementation(
    (_url, { signal }) => new Promise((_, reject) => signal.addEventListener('abort', reject)),
  )
  const stalled = read()
  await vi.advanceTimersByTimeAsync(3000)
  expect([await stalled, warn.mock.calls.length]).toEqual([[given, turn('2')], 1])
})

test('a server that turns sockets away counts as refusing until it answers one', () => {
  vi.useFakeTimers()
  let socket
  const openSocket = (_url, listener) => ((socket = listener), { send() {}, close() {} })
  const shown = []
  const onServer = () => shown.push(relay.client.refused)
  const relay = new Relay({
    server: 'ws://home.test/signal',
    topic: 't',
    clock: systemClock,
    openSocket,
    onLink() {},
    onServer,
  })
  socket.opened()
  socket.closed({ code: 1013, reason: 'The server is full' })
  vi.advanceTimersByTime(1000)
  socket.opened()
  expect(shown.at(-1)).toBe(true)
  socket.message('{"type":"pong"}')
  expect(shown.at(-1)).toBe(false)
})
