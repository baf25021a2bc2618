import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { chmodSync, cpSync, readdirSync, readFileSync, statSync, symlinkSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { createInterface } from 'node:readline'
import Database from 'libsql'
import { build } from 'vite'
import { afterAll, afterEach, beforeAll, beforeEach, describe, expect, it, onTestFinished, vi } from 'vitest'
import { scratchFolder } from '../../testing/doc-examples.ts'
import { effort } from '../../testing/effort.ts'
import { temporaryFolder } from '../../testing/folders.ts'
import { openReplica, pull, writeTick } from '../../testing/replicas.ts'
import { fileStorage } from './file.ts'

let folder: string
beforeEach(() => void (folder = temporaryFolder()))
afterEach(() => {
  vi.useRealTimers()
  vi.restoreAllMocks()
})

/** Each has a connection of its own, as another process would. */
async function openStore(name = 'test') {
  const store = await openReplica({ storage: fileStorage(folder), name })
  onTestFinished(store.close)
  return store
}

const onDisk = () => Buffer.concat(readdirSync(folder).map((file) => readFileSync(join(folder, file))))
const connect = () => new Database(join(folder, 'tandem.db'))
const modeOf = (...path: string[]) => statSync(join(...path)).mode & 0o777

describe('the folder', () => {
  it.skipIf(process.platform === 'win32')(
    'is readable by its owner alone, and so are its files',
    async () => {
      chmodSync(folder, 0o755)
      for (const path of [folder, join(temporaryFolder(), 'new', 'deeper')]) {
        await fileStorage(path).deviceId()
        expect([modeOf(path), ...readdirSync(path).map((file) => modeOf(path, file))]).toEqual([
          0o700, 0o600, 0o600, 0o600,
        ])
      }
    },
  )

  it.skipIf(process.platform === 'win32')('keeps its permissions if it holds other things', () => {
    chmodSync(folder, 0o755)
    writeFileSync(join(folder, 'notes.txt'), '')
    fileStorage(folder)
    expect([modeOf(folder), modeOf(folder, 'tandem.db')]).toEqual([0o755, 0o600])
  })

  it('is one place by any path, and its copy is another', () => {
    const [link, copy] = [join(temporaryFolder(), 'link'), temporaryFolder()]
    const { place } = fileStorage(folder)
    symlinkSync(folder, link)
    cpSync(folder, copy, { recursive: true })
    expect(fileStorage(link).place).toBe(place)
    expect(fileStorage(copy).place).not.toBe(place)
  })

  it('is named when it cannot be used, and a file that is no database stays as it is', () => {
    const file = join(folder, 'tandem.db')
    writeFileSync(file, 'Dear diary, '.repeat(100))
    for (const path of [folder, file, '', undefined]) {
      expect(() => fileStorage(path)).toThrow(
        expect.objectContaining({ code: 'STORAGE_FAILED', message: expect.stringContaining(path || 'path') }),
      )
    }
    expect(String(onDisk())).toBe('Dear diary, '.repeat(100))
  })

  it('is refused untouched once a newer version has written it, also by a store that is open', async () => {
    const store = await openStore()
    connect().exec('PRAGMA user_version = 2')
    const before = readFileSync(join(folder, 'tandem.db-wal'))
    expect(() => fileStorage(folder)).toThrow(expect.objectContaining({ code: 'NEWER_FORMAT' }))
    await expect(store.put('a', 1)).rejects.toMatchObject({ code: 'NEWER_FORMAT' })
    expect(readFileSync(join(folder, 'tandem.db-wal')).equals(before)).toBe(true)
  })

  it('stays small under steady writes, and shrinks after a large value is deleted', async () => {
    const store = await openStore()
    for (let tick = 1; tick <= 600; tick++) await writeTick(store, tick)
    expect(connect().prepare('SELECT id FROM updates_1').all().length).toBeLessThan(260)
    await store.put('photo', new Uint8Array(4_000_000))
    await store.delete('photo')
    await store.close()
    expect(onDisk().length).toBeLessThan(100_000)
  })

  it.each(["x'ffffff'", "'text'"])(
    'repairs a store with the damaged row %s, which goes on saving',
    async (bytes) => {
      const warn = vi.spyOn(console, 'warn').mockImplementation(() => {})
      for (const key of ['before', 'damaged', 'after']) {
        const store = await openStore()
        await store.put(key, 1)
        await store.close()
      }
      connect().exec(`UPDATE updates_1 SET bytes = ${bytes} WHERE instr(bytes, CAST('damaged' AS BLOB))`)
      await (await openStore()).put('later', 1)
      expect((await openStore()).entries().map(([key]) => key)).toEqual(['after', 'before', 'later'])
      expect(warn).toHaveBeenCalledOnce()
    },
  )
})

describe('a deleted value', () => {
  it.each([
    ['by the time the store closes', (store) => store.close()],
    ['after a few idle seconds', () => vi.advanceTimersByTimeAsync(3000)],
    [
      'soon after the next open, if the process died first',
      () => (vi.clearAllTimers(), openStore().then(() => vi.advanceTimersByTimeAsync(3000))),
    ],
  ])('has left every file %s', async (_, wait) => {
    vi.useFakeTimers()
    const [store, peer] = [await openStore(), await openReplica()]
    await store.put('password', 'correct horse')
    await store.put('long', 'battery staple'.repeat(1000))
    pull(peer, store)
    await peer.delete('long')
    pull(store, peer)
    await store.delete('password')
    const found = () => ['correct horse', 'battery staple'].filter((text) => onDisk().includes(text))
    expect(found()).toHaveLength(2)
    await wait(store)
    expect(found()).toEqual([])
  })

  it('leaves no piece behind where SQLite has moved rows between pages', async () => {
    const storage = fileStorage(folder)
    let seed = 1
    const random = (below: number) => (seed = (seed * 48_271) % 0x7fffffff) % below
    const stores = await Promise.all([0, 1, 2, 3, 4, 5].map((at) => openReplica({ storage, name: `${at}` })))
    for (let step = 0; step < effort({ quick: 500, full: 3000 }); step++) {
      const at = random(stores.length)
      await stores[at].put(`${random(5)}`, `<secret ${at}>`.repeat(1 + random(random(2) ? 10 : 150)))
      if (random(40) > 0) continue
      await stores[at].transact((all) => stores[at].entries().forEach(([key]) => all.delete(key)))
      await stores[at].close()
      expect(onDisk().includes(`<secret ${at}>`), `step ${step}`).toBe(false)
      stores[at] = await openReplica({ storage, name: `${at}` })
    }
    for (const store of stores) await store.close()
  })

  it('has left when its store is erased or its setting removed', async () => {
    const storage = fileStorage(folder)
    await (await openStore()).put('password', 'correct horse')
    await storage.erase('test')
    expect(onDisk().includes('correct horse')).toBe(false)
    await storage.setting('secret', () => 'battery staple')
    await storage.setting('secret', () => undefined)
    expect(onDisk().includes('battery staple')).toBe(false)
  })
})

describe('connections to one folder', () => {
  beforeEach(() => void vi.useFakeTimers())

  it("see each other's writes, through folds and generations, and then rest", async () => {
    const [writer, reader] = [await openStore(), await openStore()]
    const steps = [
      () => writer.put('a', 1),
      () => Promise.all([reader.put('b', 1), writer.put('large', 'x'.repeat(100_000))]),
      () => (writer.startGeneration(), writer.delete('a')),
      () => reader.put('a', 2),
    ]
    for (const step of steps) {
      await step()
      await vi.advanceTimersByTimeAsync(200)
      expect(reader.entries()).toEqual(writer.entries())
    }
    await vi.advanceTimersByTimeAsync(5000)
    const lastRow = () => connect().prepare('SELECT max(id) FROM updates_1').pluck().all()
    const before = lastRow()
    await vi.advanceTimersByTimeAsync(5000)
    expect(lastRow()).toEqual(before)
    await Promise.all([writer.close(), reader.close()])
    expect(vi.getTimerCount()).toBe(0)
  })

  it('do not bring back a store that one of them erased', async () => {
    await (await openStore()).put('a', 1)
    const storage = fileStorage(folder)
    await storage.erase('test')
    await vi.advanceTimersByTimeAsync(5000)
    expect(await storage.names()).toEqual([])
  })
})

describe('processes on one folder', () => {
  const built = scratchFolder()
  const ssr = join(import.meta.dirname, '../testing/writer.ts')
  beforeAll(() =>
    build({ configFile: false, publicDir: false, logLevel: 'error', build: { ssr, outDir: built.path } }),
  )
  afterAll(built.remove)

  /** Resolves when the process has ended, by itself or by `kill -9` after so many acknowledged writes. */
  async function write(name: string, count: number, killAfter = Infinity) {
    const child = spawn(process.execPath, [join(built.path, 'writer.js'), folder, name, String(count)], {
      stdio: ['ignore', 'pipe', 'inherit'],
    })
    onTestFinished(() => void child.kill('SIGKILL'))
    const ended = once(child, 'close')
    const lines: string[] = []
    for await (const line of createInterface(child.stdout))
      if (lines.push(line) > killAfter) child.kill('SIGKILL')
    const [deviceId, ...keys] = lines
    return { deviceId, keys, end: await ended }
  }

  it('start together as one device, lose no write, and end by themselves', async () => {
    const writers = await Promise.all(['a', 'b', 'c', 'd'].map((name) => write(name, 60)))
    expect(writers.map(({ end }) => end)).toEqual(Array(4).fill([0, null]))
    expect(new Set(writers.map(({ deviceId }) => deviceId)).size).toBe(1)
    expect((await openStore()).entries()).toHaveLength(240)
  })

  it('lose no acknowledged write to kill -9', async () => {
    const acknowledged = []
    for (let round = 0; round < effort({ quick: 3, full: 20 }); round++) {
      const writers = await Promise.all([0, 1].map((at) => write(`${round}.${at}`, 1e4, 22 + round + 9 * at)))
      expect(writers.map(({ end }) => end)).toEqual(Array(2).fill([null, 'SIGKILL']))
      acknowledged.push(...writers.flatMap(({ keys }) => keys))
    }
    const store = await openStore()
    expect(acknowledged.filter((key) => store.get(key) === undefined)).toEqual([])
  })
})
