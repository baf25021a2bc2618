import { randomBytes } from 'node:crypto'
import { afterEach, beforeEach, expect, test, vi } from 'vitest'
import { Household, pass, soon } from '../testing/household.ts'

let home
beforeEach(async () => {
  vi.useFakeTimers()
  vi.spyOn(console, 'warn').mockImplementation(() => {})
  home = new Household()
  await home.visit('lost')
  await home.visit('bo', async ({ group }) =>
    (await group.openStore('photos')).put('cat', new Uint8Array(randomBytes(100_000))),
  )
})
afterEach(() => {
  vi.useRealTimers()
  vi.restoreAllMocks()
})

test('a removal keeps when the others were last seen', async () => {
  const { group, store } = await home.phone('ann')
  await soon(store.synced())
  const [bo] = group.members()
  await soon(group.remove('device-lost'))
  expect([group.members(), bo.lastSeen]).toEqual([[bo], expect.any(Number)])
})

test('a device with a change to the roster that finds no room can still remove another', async () => {
  home.mailbox.quotaBytes = 0
  const { group } = await home.phone('ann')
  await soon(group.remove('device-lost'))
  home.mailbox.quotaBytes = Infinity
  const [lost, bo] = [await home.visit('lost'), await home.visit('bo')]
  expect([lost.group.status().removed, bo.group.secret()]).toEqual([true, group.secret()])
})

test('logs that find no room after a removal are downloaded ever more rarely, until they do', async () => {
  const { group } = await home.phone('ann')
  home.mailbox.quotaBytes = 50_000
  await soon(group.remove('device-lost'))
  const traffic = home.meter()
  await pass(10 * 60_000)
  expect(traffic().down).toBeLessThan(10 * 100_000)

  home.mailbox.quotaBytes = Infinity
  await pass(5 * 60_000)
  await soon(group.close())
  const photos = await (await home.phone('cy', { secret: group.secret() })).group.openStore('photos')
  await soon(photos.synced())
  expect(photos.get('cat')).toHaveLength(100_000)
})

test('a store that has been copied is not downloaded again by whoever finishes the rest', async () => {
  await home.visit('bo', async ({ group }) =>
    (await group.openStore('videos')).put('dog', new Uint8Array(randomBytes(60_000))),
  )
  home.mailbox.quotaBytes = 130_000
  await home.visit('ann', ({ group }) => group.remove('device-lost'))
  home.mailbox.quotaBytes = Infinity
  const traffic = home.meter()
  await home.visit('bo')
  expect(traffic().down).toBeGreaterThan(60_000)
  expect(traffic().down).toBeLessThan(100_000)
})
