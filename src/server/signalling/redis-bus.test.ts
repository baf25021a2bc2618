import { execFileSync } from 'node:child_process'
import { describe, expect, test, vi } from 'vitest'
import { mount, publish } from '../testing/mount.ts'
import { hasRedis, startRedis } from '../testing/redis.ts'

const PATIENCE = { timeout: 30_000 }

const ask = (url: string, ...command: string[]) =>
  execFileSync('redis-cli', ['-u', url, ...command], { encoding: 'utf8' }).trim()

async function twoInstances() {
  const [redis, log] = [await startRedis(), vi.fn()]
  const [east, west] = [await mount({ redis: redis.url, log }), await mount({ redis: redis.url })]
  const listening = (count: number) =>
    expect.poll(() => ask(redis.url, 'pubsub', 'numsub', 'tandem:"room"'), PATIENCE).toMatch(`\n${count}`)
  return { redis, log, east, west, listening }
}

describe.skipIf(!hasRedis)('with a real Redis', () => {
  test('a publish reaches each subscriber once and in order, and leaves nothing behind', async () => {
    const { redis, east, west, listening } = await twoInstances()
    const [alice, bob] = [await east.subscriber('room'), await west.subscriber('room')]
    await listening(2)
    const messages = Array.from({ length: 100 }, (_, index) => publish('room', `✓ ${index}`))
    for (const message of messages) alice.send(message)
    for (const message of messages) expect(await bob.next()).toEqual(message)
    bob.send(publish('room', 'end'))
    for (const message of [...messages, publish('room', 'end')]) expect(await alice.next()).toEqual(message)

    for (const { socket } of [alice, bob]) socket.close()
    await listening(0)
    expect(ask(redis.url, 'dbsize')).toBe('0')
  })

  test('a topic that is left and joined in quick succession is still followed', async () => {
    const { east, west, listening } = await twoInstances()
    const [alice, bob] = [await east.subscriber('room'), await west.connect()]
    await listening(1)
    for (let round = 0; round < 20; round++) {
      for (const type of ['unsubscribe', 'subscribe']) alice.send({ type, topics: ['room'] })
    }
    await alice.received()
    await listening(1)
    bob.send(publish('room'))
    expect(await alice.next()).toEqual(publish('room'))
  })

  test('without Redis an instance serves its own sockets, and has them reconnect when it is back', async () => {
    const { redis, log, east } = await twoInstances()
    const alice = await east.subscriber('room')
    await redis.kill()
    await expect.poll(() => east.get('/metrics'), PATIENCE).toContain('tandem_redis_up 0')
    alice.send(publish('room'))
    expect(await alice.received()).toEqual([publish('room')])

    await redis.restart()
    expect(await alice.closed).toEqual([1012, 'Messages may have been lost'])
    expect(log.mock.calls).toEqual([[expect.stringContaining('Lost Redis')], ['Redis is back.']])
  })

  test('a Redis that falls silent is given up, and found again', async () => {
    const { redis, east } = await twoInstances()
    redis.signal('SIGSTOP')
    await expect.poll(() => east.get('/metrics'), PATIENCE).toContain('tandem_redis_up 0')
    redis.signal('SIGCONT')
    await expect.poll(() => east.get('/metrics'), PATIENCE).toContain('tandem_redis_up 1')
  })

  test('a Redis that is down at the start is an error', async () => {
    const redis = await startRedis()
    await redis.kill()
    await expect(mount({ redis: redis.url })).rejects.toThrow(/Cannot use Redis at 127.*ECONNREFUSED/)
  })
})
