import { execFileSync } from 'node:child_process'
import { randomBytes } from 'node:crypto'
import { describe, expect, test, vi } from 'vitest'
import { mailboxClient } from '../testing/mailbox-client.ts'
import { temporaryFolder } from '../../testing/folders.ts'
import { startMailboxServer } from '../testing/mailbox.ts'
import { connectTo } from '../testing/mount.ts'
import { hasRedis, startRedis } from '../testing/redis.ts'
import { DAY_MS } from './limits.ts'

const [LOG, BLOB, A, B] = ['log-00000001', 'blob-0000001', 'record-0000a', 'record-0000b']

async function start(...flags: string[]) {
  const [redis, log] = [await startRedis('--dir', temporaryFolder(), ...flags), vi.fn()]
  const server = await startMailboxServer({ mailbox: 'redis', redis: redis.url, log })
  const ask = (...command: string[]) =>
    execFileSync('redis-cli', ['-u', redis.url, ...command], { encoding: 'utf8' }).trim()
  return { redis, log, server, ask, group: mailboxClient(server.mailboxUrl) }
}

describe.skipIf(!hasRedis)('with a real Redis', () => {
  test('settings that can lose records are named at the start', async () => {
    const { log } = await start('--maxmemory-policy', 'allkeys-lru')
    expect(log.mock.calls).toEqual([
      [expect.stringContaining('appendonly')],
      [expect.stringContaining('noeviction')],
    ])
    expect((await start('--appendonly', 'yes')).log).not.toHaveBeenCalled()
  })

  test('while Redis is dead requests fail, and afterwards all that was confirmed is there', async () => {
    const { redis, server, group, log } = await start('--appendonly', 'yes', '--appendfsync', 'always')
    await group.replace(LOG, { id: A })
    await redis.kill()
    expect([await group.call('GET', ''), await group.append(LOG, { id: B, after: A })]).toEqual([
      'failing',
      'failing',
    ])
    expect(await (await connectTo(server.signalUrl)).received()).toEqual([])

    await redis.restart()
    expect(await group.append(LOG, { id: B, after: A })).toMatchObject({ first: A, head: B })
    expect(log.mock.calls.filter(([message]) => message.includes('mailbox'))).toHaveLength(1)
  })

  test('a Redis that falls silent is given up, and found again', async () => {
    const { redis, group } = await start()
    redis.signal('SIGSTOP')
    expect(await group.call('GET', '')).toBe('failing')
    redis.signal('SIGCONT')
    expect(await group.replace(LOG, { id: A })).toMatchObject({ head: A })
  })

  test('out of memory, nothing grows, but a log can be read and can shrink', async () => {
    const { server, group, ask } = await start()
    await group.replace(LOG, { id: A }, 'long')
    ask('config', 'set', 'maxmemory', '1')
    await server.pass(DAY_MS)
    expect(await group.append(LOG, { id: B, after: A })).toBe('failing')
    expect(await group.replace(LOG, { id: B, after: A }, 'longer')).toBe('failing')
    expect(await group.ids(LOG)).toEqual([A])
    expect(await group.replace(LOG, { id: B, after: A }, 'x')).toMatchObject({ head: B })
  })

  test('no key names the token, and an expired box leaves none behind', async () => {
    const { server, group, ask } = await start()
    for (const blob of [BLOB, B]) await group.upload(blob, 0, 9, randomBytes(9))
    await group.replace(LOG, { id: A, blob: BLOB })
    await group.freeze('notice')
    expect(ask('keys', '*')).not.toContain(group.token)
    await server.pass(365 * DAY_MS)
    expect(ask('keys', '*')).toBe('tandem:mailbox:totals')
  })
})
