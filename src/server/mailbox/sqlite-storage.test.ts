import { createHash } from 'node:crypto'
import { writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import Database from 'libsql'
import { afterEach, expect, onTestFinished, test, vi } from 'vitest'
import { mailboxClient } from '../testing/mailbox-client.ts'
import { temporaryFolder } from '../../testing/folders.ts'
import { bytesIn, startMailboxServer } from '../testing/mailbox.ts'
import { connectTo } from '../testing/mount.ts'
import { DAY_MS, DEFAULT_LIMITS, SWEEP_INTERVAL_MS } from './limits.ts'
import { Mailbox } from './mailbox.ts'
import { SQLITE_FILE, SqliteStorage } from './sqlite-storage.ts'

const [LOG, BLOB, A, B] = ['log-00000001', 'blob-0000001', 'record-0000a', 'record-0000b']

afterEach(() => vi.useRealTimers())

function openBeside(folder: string) {
  const database = new Database(join(folder, SQLITE_FILE))
  onTestFinished(() => void database.close())
  return database
}

test('the files never hold the token, and lose replaced and expired records at the next sweep', async () => {
  const server = await startMailboxServer()
  const group = mailboxClient(server.mailboxUrl)
  const holds = async (text: string | Buffer) => (await bytesIn(server.folder)).includes(text)
  await group.upload(BLOB, 0, 500_000, Buffer.alloc(500_000, 'old blob'))
  await group.replace(LOG, { id: A, blob: BLOB }, 'old record')
  await server.pass(0)
  await group.append(LOG, { id: B, after: A }, 'old tail')
  const old = () => Promise.all(['old blob', 'old record', 'old tail'].map(holds))
  expect(await old()).toEqual([true, true, true])

  await group.replace(LOG, { id: B, after: B }, 'new')
  await server.pass(0)
  expect(await old()).toEqual([false, false, false])
  expect([await holds(group.token), await holds(Buffer.from(group.token, 'base64url'))]).toEqual([
    false,
    false,
  ])

  await group.replace(LOG, { id: B, after: B }, 'last record')
  await server.pass(31 * DAY_MS)
  expect(await holds('last record')).toBe(false)
})

test('no copy of a replaced record stays behind when pages are split and merged', async () => {
  const folder = temporaryFolder()
  const storage = await SqliteStorage.open(folder, DEFAULT_LIMITS)
  onTestFinished(() => storage.close())
  const visit = { box: 'box', now: 0 }
  await storage.create(visit)
  const logs = Array.from({ length: 100 }, (_, index) => ({ log: `log-${index}`, ids: [] as string[] }))
  const writes: Promise<unknown>[] = []
  for (let step = 1; step <= 10_000; step++) {
    const random = createHash('sha256').update(String(step)).digest()
    const { log, ids } = logs[random.readUInt16BE(0) % logs.length]!
    const [id, after, replaces] = [`<${step}>`, ids.at(-1), ids.length === 0 || random.readUInt8(2) < 40]
    const data = Buffer.alloc(30 + (random.readUInt8(3) % 100), id)
    writes.push(storage.write(visit, { log, id, after, replaces, data, blob: undefined }))
    if (replaces) ids.length = 0
    ids.push(id)
    if (step % 250 > 0) continue

    await Promise.all(writes.splice(0))
    await storage.scrub()
    // A record's data repeats its id.
    const found = (await bytesIn(folder)).toString('latin1').match(/(<\d+>)(?=\1\1)/g)
    expect(new Set(found)).toEqual(new Set(logs.flatMap(({ ids }) => ids)))
  }
})

test('writes that share a commit see each other, and each gets its own answer', async () => {
  const storage = await SqliteStorage.open(temporaryFolder(), DEFAULT_LIMITS)
  onTestFinished(() => storage.close())
  const visit = { box: 'box', now: 0 }
  await storage.create(visit)
  const ids = Array.from({ length: 150 }, (_, index) => `id-${index}`)
  const record = { log: LOG, data: Buffer.alloc(1), blob: undefined, replaces: false }
  const writes = ids.map((id, index) => storage.write(visit, { ...record, id, after: ids[index - 1] }))
  expect(await Promise.all(writes)).toMatchObject(ids.map((head) => ({ head })))
})

test('sweeps follow each other unasked', async () => {
  const storage = await SqliteStorage.open(temporaryFolder(), DEFAULT_LIMITS)
  const mailbox = new Mailbox(storage, { limits: DEFAULT_LIMITS, now: () => 0, log: () => {} })
  onTestFinished(() => mailbox.close())
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] })
  await mailbox.sweep()
  const sweep = vi.spyOn(mailbox, 'sweep')
  vi.advanceTimersByTime(SWEEP_INTERVAL_MS)
  expect(sweep).toHaveBeenCalledOnce()
})

test('while another program holds the lock, writes fail, and reads and signalling go on', async () => {
  const log = vi.fn()
  const server = await startMailboxServer({ log })
  const [group, socket] = [mailboxClient(server.mailboxUrl), await connectTo(server.signalUrl)]
  await group.replace(LOG, { id: A })
  const other = openBeside(server.folder)
  other.exec('BEGIN IMMEDIATE')

  let pongs = 0
  let answer: unknown
  void group.append(LOG, { id: B, after: A }).then((value) => (answer = value))
  for (; pongs < 20 && answer === undefined; pongs++) await socket.received()
  expect(pongs).toBe(20)
  await expect.poll(() => answer, { timeout: 30_000 }).toBe('failing')
  expect(await group.ids(LOG)).toEqual([A])
  expect(await (await fetch(`${server.origin}/metrics`)).text()).toContain('tandem_mailbox_up 0')

  other.exec('ROLLBACK')
  expect(await group.append(LOG, { id: B, after: A })).toMatchObject({ head: B })
  await server.pass(0)
  await server.pass(0)
  expect(log.mock.calls).toEqual([[expect.stringContaining('locked')], ['The mailbox works again.']])
})

test('a replace that fails half way leaves the log as it was', async () => {
  const server = await startMailboxServer()
  const group = mailboxClient(server.mailboxUrl)
  await group.replace(LOG, { id: A })
  const before = await group.read(LOG)
  const other = openBeside(server.folder)
  other.exec("CREATE TRIGGER broken BEFORE INSERT ON records BEGIN SELECT raise(ABORT, 'disk error'); END")
  expect(await group.replace(LOG, { id: B, after: A })).toBe('failing')
  expect(await group.read(LOG)).toEqual(before)
  other.exec('DROP TRIGGER broken')
  expect(await group.replace(LOG, { id: B, after: A })).toMatchObject({ head: B })
})

test.for<[string, (folder: string) => unknown]>([
  ['not a database', (folder) => writeFile(join(folder, SQLITE_FILE), 'junk'.repeat(1000))],
  ['newer version', (folder) => openBeside(folder).exec('PRAGMA user_version = 2')],
])('a file that is unusable is an error at the start: %s', async ([cause, spoil]) => {
  const mailbox = temporaryFolder()
  await spoil(mailbox)
  await expect(startMailboxServer({ mailbox })).rejects.toMatchObject({
    code: 'mailbox-unusable',
    message: expect.stringContaining(cause),
  })
})
