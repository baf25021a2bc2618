import { afterEach, beforeEach, describe, expect, it, vi } from 'vitest'
import { openReplica } from '../../testing/replicas.ts'
import { memoryStorage } from './memory.ts'
import type { StoreStorage } from './storage.ts'

beforeEach(() => vi.useFakeTimers())
afterEach(() => vi.useRealTimers())

const works = (): Promise<void> => Promise.resolve()
const fails = (): Promise<void> => Promise.reject(new Error('The disk is full'))
const hangs = (): Promise<void> => new Promise(() => {})

/** Each operation first waits for its hook. `disk` is the storage without them. */
function unreliableStorage() {
  const disk = memoryStorage()
  const before = { open: vi.fn(works), append: vi.fn(works) }
  const storage: StoreStorage = {
    ...disk,
    async open(name) {
      await before.open()
      const { stored, log } = await disk.open(name)
      return { stored, log: { close() {}, append: (rows) => before.append().then(() => log.append(rows)) } }
    },
  }
  const onDisk = async (): Promise<unknown> =>
    Object.fromEntries((await openReplica({ storage: disk })).entries())
  return { disk, storage, before, onDisk }
}

describe('saving', () => {
  it('resolves a write only when storage has it, with one append for many writes', async () => {
    const { storage, before } = unreliableStorage()
    const store = await openReplica({ storage })
    before.append.mockImplementation(() => new Promise((resolve) => setTimeout(resolve, 100)))
    const saved = vi.fn()
    void Promise.race([store.put('a', 1), store.put('b', 2)]).then(saved)
    await vi.advanceTimersByTimeAsync(99)
    expect(saved).not.toHaveBeenCalled()
    await vi.advanceTimersByTimeAsync(1)
    expect(saved).toHaveBeenCalled()
    expect(before.append).toHaveBeenCalledOnce()
  })

  it.each([
    ['fails', fails],
    ['hangs', hangs],
  ])('goes on in memory when opening %s, and merges on recovery', async (_, fault) => {
    const { disk, storage, before, onDisk } = unreliableStorage()
    await (await openReplica({ storage: disk })).put('old', 1)
    before.open.mockImplementation(fault)
    const opening = openReplica({ storage })
    await vi.advanceTimersByTimeAsync(1500)
    const store = await opening
    expect(store.saving()).toBe(false)
    await expect(store.put('new', 2)).rejects.toMatchObject({ code: 'STORAGE_FAILED' })
    expect(store.get('new')).toBe(2)

    before.open.mockImplementation(works)
    await vi.advanceTimersByTimeAsync(10_000)
    expect([store.saving(), store.get('old')]).toEqual([true, 1])
    expect(await onDisk()).toEqual({ old: 1, new: 2 })
  })

  it('uses storage that always opens slowly', async () => {
    const { storage, before } = unreliableStorage()
    before.open.mockImplementation(() => new Promise((resolve) => setTimeout(resolve, 5000)))
    const opening = openReplica({ storage })
    await vi.advanceTimersByTimeAsync(5000)
    expect((await opening).saving()).toBe(true)
  })

  it.each([
    ['fail', fails],
    ['hang', hangs],
  ])('says so once while appends %s, and once when they work again', async (_, fault) => {
    const { storage, before, onDisk } = unreliableStorage()
    const store = await openReplica({ storage })
    const reports: boolean[] = []
    store.onSaving((saving) => reports.push(saving))
    before.append.mockImplementation(fault)
    const outcome = store.put('a', 1).catch((error: unknown) => error)
    await vi.advanceTimersByTimeAsync(60_000)
    expect(await outcome).toMatchObject({ code: 'STORAGE_FAILED' })

    before.append.mockImplementation(works)
    await vi.advanceTimersByTimeAsync(20_000)
    expect(reports).toEqual([false, true])
    expect(await onDisk()).toEqual({ a: 1 })
  })

  it('leaves no gap when an append commits and the one before never does', async () => {
    const { storage, before, onDisk } = unreliableStorage()
    const store = await openReplica({ storage })
    await store.put('a', 1)
    before.append.mockImplementationOnce(hangs)
    void store.put('b', 1)
    await vi.advanceTimersByTimeAsync(0)
    await store.put('a', 2)
    expect(await onDisk()).toEqual({ a: 2, b: 1 })
  })

  it('stops trying once closed', async () => {
    const { storage, before } = unreliableStorage()
    before.open.mockImplementation(fails)
    await (await openReplica({ storage })).close()
    expect(vi.getTimerCount()).toBe(0)
  })
})
