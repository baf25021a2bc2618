import { afterEach, beforeEach, expect, test, vi } from 'vitest'
import { memoryStorage } from '../store/storage/memory.ts'
import { openGroup } from './open-group.ts'
import { createSecret } from './secret.ts'

beforeEach(() => vi.useFakeTimers())
afterEach(() => vi.useRealTimers())

const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms))

/** Saves `volume` in each store, then opens them again through a storage that first waits for `delay`. */
async function reopen(count, delay) {
  const [secret, disk] = [createSecret(), memoryStorage()]
  const names = Array.from({ length: count }, (_, at) => `store ${at}`)
  const first = await openGroup({ secret, storage: disk })
  for (const name of names) await (await first.openStore(name)).put('volume', 'saved')
  await first.close()
  const storage = { ...disk, open: (name, onAnswer) => delay(onAnswer, name).then(() => disk.open(name)) }
  const group = await openGroup({ secret, storage })
  return Promise.all(
    names.map((name) => group.openStore(name).then((store) => ({ store, loaded: store.status().loaded }))),
  )
}

test('stores that queue for a slow storage all open full', async () => {
  let queue = Promise.resolve()
  const opening = reopen(256, () => (queue = queue.then(() => sleep(200))))
  await vi.advanceTimersByTimeAsync(60_000)
  expect((await opening).filter(({ loaded }) => !loaded)).toEqual([])
})

test('a storage that has answered gets time to read a large store', async () => {
  const opening = reopen(1, (onAnswer, name) =>
    sleep(100)
      .then(onAnswer)
      .then(() => sleep(name.endsWith('/store 0') ? 8000 : 0)),
  )
  await vi.advanceTimersByTimeAsync(9000)
  expect((await opening)[0].loaded).toBe(true)
})

test('a hang opens early and says so, and a default put meanwhile replaces nothing', async () => {
  const opening = reopen(1, () => sleep(5000))
  await vi.advanceTimersByTimeAsync(1500)
  const [{ store, loaded }] = await opening
  const statuses = []
  store.onStatus((status) => statuses.push(status))
  await expect(store.putDefault('volume', 'default')).rejects.toMatchObject({ code: 'STORAGE_FAILED' })
  expect([loaded, store.get('volume')]).toEqual([false, 'default'])

  await vi.advanceTimersByTimeAsync(5000)
  expect([statuses.map((status) => status.loaded), store.get('volume')]).toEqual([[false, true], 'saved'])
})
