import { createHmac } from 'node:crypto'
import { afterEach, expect, test, vi } from 'vitest'
import { mount, publish } from './testing/mount.ts'

afterEach(() => vi.useRealTimers())

test('requests that are not for it are left to the HTTP server', async () => {
  const server = await mount()
  expect([await server.get('/healthz'), await server.get('/shop')]).toEqual(['ok\n', 'ours'])
})

test('each page gets a TURN credential of its own that expires, and never the secret', async () => {
  vi.useFakeTimers({ toFake: ['Date'], now: 1_000_000_000 })
  const [stun, urls] = [['stun:127.0.0.1'], ['turn:127.0.0.1:3478?transport=tcp']]
  const server = await mount({ stun, turn: { urls, secret: 'swordfish' } })
  const [first, second] = [await server.get('/config.json'), await server.get('/config.json')]
  const { iceServers } = JSON.parse(first)
  const { username } = iceServers[1]
  const credential = createHmac('sha1', 'swordfish').update(username).digest('base64')
  expect(iceServers).toEqual([{ urls: stun }, { urls, username, credential }])
  expect(username.split(':')[0]).toBe(String(1_000_000 + 6 * 3600))
  expect(second).not.toContain(username)
  expect(first).not.toContain('swordfish')
})

test('a wrong option is refused with a code', async () => {
  await expect(mount({ stun: ['localhost'] })).rejects.toMatchObject({ code: 'invalid-option' })
})

test('metrics count, and name no topic or address', async () => {
  const server = await mount()
  const [alice, bob] = [await server.subscriber('private'), await server.connect()]
  alice.send(publish('private'))
  bob.socket.send('junk')
  await Promise.all([alice.received(), bob.closed])
  await expect.poll(() => server.get('/metrics'), { timeout: 30_000 }).toContain('tandem_sockets 1\n')
  const metrics = await server.get('/metrics')
  expect(metrics.split('\n')).toEqual(
    expect.arrayContaining([
      'tandem_topics 1',
      'tandem_published_total 1',
      'tandem_dropped_sockets_total{cause="junk"} 1',
    ]),
  )
  expect(metrics).not.toMatch(/private|127\.0/)
})
