import { randomBytes } from 'node:crypto'
import { describe, expect, test } from 'vitest'
import { MAX_LOGS, MAX_PART_BYTES, PAGE_BYTES, PAGE_RECORDS } from '../../net/mailbox/protocol.ts'
import type { MountOptions } from '../options.ts'
import { mailboxClient, newName } from '../testing/mailbox-client.ts'
import { temporaryFolder } from '../../testing/folders.ts'
import { startMailboxServer } from '../testing/mailbox.ts'
import { hasRedis, startRedis } from '../testing/redis.ts'
import {
  BOX_OVERHEAD,
  DAY_MS,
  HOUR_MS,
  type MailboxLimits,
  RECORD_OVERHEAD,
  STAGED_OVERHEAD,
} from './limits.ts'
import { SWEEP_BATCH } from './storage.ts'

const [LOG, OTHER_LOG, BLOB, OTHER_BLOB] = ['log-00000001', 'log-00000002', 'blob-0000001', 'blob-0000002']
const [A, B, C] = ['record-0000a', 'record-0000b', 'record-0000c']
const text = (value: string) => Buffer.from(value).toString('base64url')
const EMPTY = { notice: null, logs: {} }

const DATABASES: { name: string; skip: boolean; start(): Promise<MountOptions> }[] = [
  { name: 'SQLite', skip: false, start: async () => ({ mailbox: temporaryFolder() }) },
  {
    name: 'Redis',
    skip: !hasRedis,
    start: async () => ({ mailbox: 'redis', redis: (await startRedis()).url }),
  },
]

// Each storage is held to its contract through HTTP, as devices meet it.
describe.for(DATABASES.filter(({ skip }) => !skip))('$name', (database) => {
  async function start(mailboxLimits: Partial<MailboxLimits> = {}) {
    const options = { ...(await database.start()), mailboxLimits }
    const server = await startMailboxServer(options)
    const newGroup = () => mailboxClient(server.mailboxUrl)
    const group = newGroup()
    return {
      server,
      group,
      newGroup,
      /** The same group, through a second instance. */
      twin: async () => mailboxClient((await startMailboxServer(options)).mailboxUrl, group.token),
      usage: async () => {
        await server.pass(0)
        const metrics = await (await fetch(`${server.origin}/metrics`)).text()
        const gauge = (name: string) =>
          Number(new RegExp(`^tandem_mailbox_${name} (.*)`, 'm').exec(metrics)?.[1])
        return { groups: gauge('groups'), bytes: gauge('bytes'), staged: gauge('staged_bytes') }
      },
    }
  }

  describe('logs', () => {
    test('an unknown box is empty, and neither reading it nor a refused write makes it', async () => {
      const { group, usage } = await start()
      expect(await group.list()).toEqual(EMPTY)
      expect(await group.read(LOG, A)).toEqual({ log: null, fromStart: true, records: [] })
      expect(await group.download(BLOB, 0, 1)).toBe('missing')
      expect(await group.append(LOG, { id: B, after: A })).toBe('conflict')
      expect(await group.replace(LOG, { id: A, blob: BLOB })).toBe('missing')
      expect(await group.upload(BLOB, 1, 2, 'x')).toEqual({ held: 0 })
      expect(await group.freeze('notice', { log: LOG, after: A })).toBe('conflict')
      expect(await usage()).toEqual({ groups: 0, bytes: 0, staged: 0 })
    })

    test('records are read after an id, or from the start if it is unknown, also after a restart', async () => {
      const { group, server } = await start()
      const bytes = Buffer.from([0, 255, 10, 32, 128])
      await group.replace(LOG, { id: A }, bytes)
      await group.append(LOG, { id: B, after: A }, '')
      const log = { first: A, head: C, records: 3, bytes: 10 }
      expect(await group.append(LOG, { id: C, after: B }, 'three')).toEqual(log)
      await server.restart()

      const records = [
        { id: A, data: bytes.toString('base64url') },
        { id: B, data: '' },
        { id: C, data: text('three') },
      ]
      expect(await group.list()).toEqual({ notice: null, logs: { [LOG]: log } })
      expect(await group.read(LOG)).toEqual({ log, fromStart: true, records })
      expect(await group.read(LOG, newName())).toEqual({ log, fromStart: true, records })
      expect(await group.read(LOG, A)).toEqual({ log, fromStart: false, records: records.slice(1) })
      expect(await group.read(LOG, C)).toEqual({ log, fromStart: false, records: [] })
    })

    test('a write that does not follow the head, or repeats an id, changes nothing', async () => {
      const { group } = await start()
      await group.replace(LOG, { id: A })
      await group.append(LOG, { id: B, after: A })
      expect(await group.append(LOG, { id: C, after: A })).toBe('conflict')
      expect(await group.append(LOG, { id: A, after: B })).toBe('conflict')
      expect(await group.replace(LOG, { id: C, after: A })).toBe('conflict')
      expect(await group.replace(LOG, { id: C })).toBe('conflict')
      expect(await group.append(OTHER_LOG, { id: C, after: B })).toBe('conflict')
      expect([await group.ids(LOG), await group.ids(OTHER_LOG)]).toEqual([[A, B], []])
    })

    test('a replace that keeps the head leaves a level reader nothing to fetch', async () => {
      const { group } = await start()
      await group.replace(LOG, { id: A })
      await group.append(LOG, { id: B, after: A })
      const log = { first: B, head: B, records: 1, bytes: 6 }
      expect(await group.replace(LOG, { id: B, after: B }, 'folded')).toEqual(log)
      expect(await group.read(LOG, B)).toEqual({ log, fromStart: false, records: [] })
      expect(await group.read(LOG, A)).toEqual({
        log,
        fromStart: true,
        records: [{ id: B, data: text('folded') }],
      })
    })

    test.for([
      { size: 1, count: PAGE_RECORDS },
      { size: PAGE_BYTES / 4, count: 4 },
      { size: PAGE_BYTES + 1, count: 1 },
    ])('a page of records of $size bytes ends after $count', async ({ size, count }) => {
      const { group } = await start()
      const ids = Array.from({ length: count + 1 }, newName)
      for (const [index, id] of ids.entries()) {
        await (index === 0 ? group.replace : group.append)(
          LOG,
          { id, after: ids[index - 1] },
          randomBytes(size),
        )
      }
      expect((await group.read(LOG)).records).toHaveLength(count)
      expect(await group.ids(LOG)).toEqual(ids)
    })

    test('of writes that race through two instances, one wins', async () => {
      const { group, twin } = await start()
      const writers = [group, await twin()].flatMap((one) => [one, one, one])
      const winners: string[] = []
      for (let round = 0; round < 10; round++) {
        const [after, ids] = [winners.at(-1), writers.map(newName)]
        const answers = await Promise.all(
          writers.map((one, index) => (after ? one.append : one.replace)(LOG, { id: ids[index], after })),
        )
        winners.push(...ids.filter((_, index) => answers[index] !== 'conflict'))
        expect(winners).toHaveLength(round + 1)
      }
      expect(await group.ids(LOG)).toEqual(winners)
    })

    test('another token reads, appends to, replaces and freezes nothing of ours', async () => {
      const { group, newGroup } = await start()
      await group.upload(BLOB, 0, 4, 'ours')
      await group.replace(LOG, { id: A, blob: BLOB })
      const before = [await group.list(), await group.read(LOG)]

      const stranger = newGroup()
      await stranger.replace(OTHER_LOG, { id: A })
      expect(Object.keys((await stranger.list()).logs)).toEqual([OTHER_LOG])
      expect((await stranger.read(LOG)).records).toEqual([])
      expect(await stranger.download(BLOB, 0, 4)).toBe('missing')
      expect(await stranger.append(LOG, { id: B, after: A })).toBe('conflict')
      expect(await stranger.replace(LOG, { id: B, after: A })).toBe('conflict')
      await stranger.upload(BLOB, 0, 4, 'evil')
      await stranger.replace(LOG, { id: B, blob: BLOB })
      await stranger.freeze('notice')
      expect([await group.list(), await group.read(LOG)]).toEqual(before)
      expect(String(await group.download(BLOB, 0, 4))).toBe('ours')
    })
  })

  describe('blobs', () => {
    test('parts of any size are kept only in order, and read back in any range', async () => {
      const { group } = await start()
      const bytes = randomBytes(1_500_000)
      const send = (from: number, to: number) =>
        group.upload(BLOB, from, bytes.length, bytes.subarray(from, to))
      expect(await send(0, 7)).toEqual({ held: 7 })
      for (const [from, to] of [
        [0, 7],
        [8, 20],
        [7, 7],
      ] as const)
        expect(await send(from, to)).toEqual({ held: 7 })
      expect(await group.upload(BLOB, 7, 99, 'x')).toBe('conflict')
      expect(await send(7, 7 + MAX_PART_BYTES)).toEqual({ held: 7 + MAX_PART_BYTES })
      expect(await group.replace(LOG, { id: A, blob: BLOB })).toBe('missing')
      expect(await send(7 + MAX_PART_BYTES, bytes.length)).toEqual({ held: bytes.length })

      expect(await group.replace(LOG, { id: A, blob: BLOB }, 'x')).toMatchObject({ bytes: bytes.length + 1 })
      expect((await group.read(LOG)).records[0]?.blob).toEqual({ name: BLOB, size: bytes.length })
      for (const [offset, length] of [
        [0, MAX_PART_BYTES],
        [262_143, 2],
        [1_499_990, 99],
        [0, 0],
        [2e6, 5],
      ] as const) {
        const expected = bytes.subarray(offset, offset + length)
        expect(expected.equals((await group.download(BLOB, offset, length)) as Buffer)).toBe(true)
      }
    })

    test('a blob belongs to one record, survives a repeated replace, and goes with its record', async () => {
      const { group, usage } = await start()
      await group.upload(BLOB, 0, 4, 'blob')
      await group.replace(LOG, { id: A, blob: BLOB })
      expect(await group.append(LOG, { id: B, after: A, blob: BLOB })).toBe('missing')
      expect(await group.replace(OTHER_LOG, { id: B, blob: BLOB })).toBe('missing')
      await group.upload(OTHER_BLOB, 0, 4, 'more')
      await group.append(LOG, { id: B, after: A, blob: OTHER_BLOB })

      expect(await group.replace(LOG, { id: B, after: B, blob: BLOB })).toMatchObject({ records: 1 })
      expect(String(await group.download(BLOB, 0, 4))).toBe('blob')
      expect(await group.download(OTHER_BLOB, 0, 4)).toBe('missing')
      await group.replace(LOG, { id: C, after: B }, 'x')
      expect(await group.download(BLOB, 0, 4)).toBe('missing')
      expect(await usage()).toEqual({ groups: 1, bytes: BOX_OVERHEAD + RECORD_OVERHEAD + 1, staged: 0 })
    })
  })

  describe('the notice', () => {
    test('the first one stays, and the box can then be read but not written', async () => {
      const { group } = await start()
      await group.replace(LOG, { id: A })
      expect(await group.freeze('early', { log: LOG, after: B })).toBe('conflict')
      expect(await group.freeze('early', { log: LOG })).toBe('conflict')
      expect(await group.freeze('first', { log: LOG, after: A })).toEqual({ notice: text('first') })
      expect(await group.freeze('second', { log: LOG, after: B })).toEqual({ notice: text('first') })

      expect(await group.append(LOG, { id: B, after: A })).toBe('frozen')
      expect(await group.replace(OTHER_LOG, { id: B })).toBe('frozen')
      expect(await group.upload(BLOB, 0, 1, 'x')).toBe('frozen')
      expect([(await group.list()).notice, await group.ids(LOG)]).toEqual([text('first'), [A]])
    })

    test('a notice that depends on the head and an append never both succeed', async () => {
      const { group, twin, newGroup } = await start()
      const other = await twin()
      for (let round = 0; round < 20; round++) {
        const here = round === 0 ? group : newGroup()
        const there = mailboxClient(other.url, here.token)
        await here.replace(LOG, { id: A })
        const race = [
          () => here.append(LOG, { id: B, after: A }),
          () => there.freeze('n', { log: LOG, after: A }),
        ]
        const answers = await Promise.all((round % 2 ? race : race.reverse()).map((send) => send()))
        const outcome = [answers.filter((answer) => typeof answer === 'string'), await here.ids(LOG)]
        expect(outcome).toEqual((await here.list()).notice ? [['frozen'], [A]] : [['conflict'], [A, B]])
      }
    })
  })

  describe('limits', () => {
    const FULL = 1000 + RECORD_OVERHEAD

    test.for([
      ['group', { groupBytes: FULL }],
      ['server', { totalBytes: FULL + BOX_OVERHEAD }],
    ] as const)('a full %s takes nothing more, but can shrink and freeze', async ([, limits]) => {
      const { group } = await start(limits)
      expect(await group.replace(LOG, { id: A }, randomBytes(1001))).toBe('full')
      expect(await group.replace(LOG, { id: A }, randomBytes(1000))).toMatchObject({ head: A })
      expect(await group.append(LOG, { id: B, after: A }, '')).toBe('full')
      expect(await group.replace(LOG, { id: B, after: A }, randomBytes(1001))).toBe('full')
      expect(await group.upload(BLOB, 0, 999, randomBytes(999))).toEqual({ held: 999 })
      expect(await group.replace(LOG, { id: B, after: A, blob: BLOB }, '')).toMatchObject({ bytes: 999 })
      expect(await group.freeze('notice')).toEqual({ notice: text('notice') })
    })

    test('a log can shrink in a box that is over its quota', async () => {
      const options = await database.start()
      const group = mailboxClient((await startMailboxServer(options)).mailboxUrl)
      await group.replace(LOG, { id: A }, 'long')
      const stricter = await startMailboxServer({
        ...options,
        mailboxLimits: { groupBytes: 1, totalBytes: 1 },
      })
      const again = mailboxClient(stricter.mailboxUrl, group.token)
      expect(await again.replace(LOG, { id: B, after: A }, 'same')).toMatchObject({ head: B })
      expect(await again.replace(LOG, { id: C, after: B }, 'x')).toMatchObject({ head: C })
    })

    test('a full server takes no new group', async () => {
      const { group, newGroup } = await start({ totalBytes: FULL + BOX_OVERHEAD })
      await group.replace(LOG, { id: A }, randomBytes(1000))
      expect(await newGroup().freeze('notice')).toBe('full')
    })

    test('a box holds only so many logs', { timeout: 180_000 }, async () => {
      const { group } = await start()
      await group.replace(LOG, { id: A })
      for (let count = 1; count < MAX_LOGS; count++) await group.replace(newName(), { id: A })
      expect(await group.replace(OTHER_LOG, { id: A })).toBe('full')
      expect(await group.append(LOG, { id: B, after: A })).toMatchObject({ head: B })
      expect(Object.keys((await group.list()).logs)).toHaveLength(MAX_LOGS)
    })

    test("a staged blob reserves its whole size in the group's allowance, until a record names it", async () => {
      const { group } = await start({ groupStagedBytes: 10_000 })
      expect(await group.upload(BLOB, 0, 10_001, 'x')).toBe('full')
      expect(await group.upload(BLOB, 0, 10_000, 'x')).toEqual({ held: 1 })
      expect(await group.upload(OTHER_BLOB, 0, 1, 'x')).toBe('full')
      await group.upload(BLOB, 1, 10_000, randomBytes(9999))
      await group.replace(LOG, { id: A, blob: BLOB })
      expect(await group.upload(OTHER_BLOB, 0, 10_000, 'x')).toEqual({ held: 1 })
    })

    test("the server's allowance for staged blobs counts what has arrived", async () => {
      const { group, newGroup } = await start({ totalStagedBytes: 2 * STAGED_OVERHEAD + 3 })
      expect(await newGroup().upload(BLOB, 0, 1e6, 'xx')).toEqual({ held: 2 })
      expect(await group.upload(BLOB, 0, 1e6, 'x')).toEqual({ held: 1 })
      expect(await group.upload(BLOB, 1, 1e6, 'x')).toBe('full')
    })
  })

  describe('expiry', () => {
    test('an abandoned blob goes an hour after its last part, and frees its room', async () => {
      const { group, server, usage } = await start({ groupStagedBytes: 100 })
      await group.upload(OTHER_BLOB, 0, 4, 'kept')
      await group.replace(LOG, { id: A, blob: OTHER_BLOB })
      await group.upload(BLOB, 0, 100, 'x')
      await server.pass(0.9 * HOUR_MS)
      await group.upload(BLOB, 1, 100, 'x')
      await server.pass(0.9 * HOUR_MS)
      expect((await usage()).staged).toBe(STAGED_OVERHEAD + 2)
      await server.pass(0.1 * HOUR_MS)
      expect((await usage()).staged).toBe(0)
      expect(await group.upload(BLOB, 2, 100, 'x')).toEqual({ held: 0 })
      expect(await group.upload(BLOB, 0, 100, 'y')).toEqual({ held: 1 })
      expect(String(await group.download(BLOB, 0, 9))).toBe('y')
      expect(String(await group.download(OTHER_BLOB, 0, 4))).toBe('kept')
    })

    test('a box goes after 30 unused days, and every kind of request is use', async () => {
      const { group, server, usage } = await start({ stagedHours: 1e6 })
      await group.upload(BLOB, 0, 4, 'blob')
      await group.upload(OTHER_BLOB, 0, 4, 'st')
      await group.replace(LOG, { id: A, blob: BLOB })
      const uses = [group.list, () => group.read(LOG), () => group.download(BLOB, 0, 1)]
      for (const use of [...uses, () => group.append(LOG, { id: B, after: A }), async () => {}]) {
        await server.pass(30 * DAY_MS)
        expect((await usage()).groups).toBe(1)
        await use()
      }
      await server.pass(HOUR_MS + 1)
      expect(await usage()).toEqual({ groups: 0, bytes: 0, staged: 0 })
      await group.replace(LOG, { id: C })
      expect([await group.ids(LOG), await group.download(BLOB, 0, 1)]).toEqual([[C], 'missing'])
    })

    test('a frozen box is kept for a year, and reading it does not shorten that', async () => {
      const { group, server, usage } = await start()
      await group.replace(LOG, { id: A })
      await group.freeze('notice')
      await server.pass(DAY_MS)
      await group.list()
      await server.pass(363 * DAY_MS)
      expect((await usage()).groups).toBe(1)
      await server.pass(DAY_MS)
      expect([await group.list(), await usage()]).toEqual([EMPTY, { groups: 0, bytes: 0, staged: 0 }])
    })

    test('one sweep takes all that is due', async () => {
      const { server, newGroup } = await start()
      for (let count = 0; count <= SWEEP_BATCH; count++) await newGroup().replace(LOG, { id: A })
      await server.pass(31 * DAY_MS)
      const metrics = await (await fetch(`${server.origin}/metrics`)).text()
      expect(metrics).toContain(`tandem_mailbox_expired_groups_total ${SWEEP_BATCH + 1}\n`)
    })
  })
})
