import { afterEach, expect, test, vi } from 'vitest'
import { Channel } from '../net/link/channel.ts'
import { StoreSync } from '../sync/store-sync.ts'
import { Players } from '../testing/players.ts'
import { Match } from './match.ts'

afterEach(() => {
  vi.useRealTimers()
  vi.restoreAllMocks()
})

test('heartbeats that bring no news revisit no store and rebuild no view', async () => {
  vi.useFakeTimers()
  const players = new Players()
  const [alice, bob] = [await players.sit('alice', 'bob'), await players.sit('bob', 'alice')]
  alice.controls.takeSeat({ game: 'diary', options: { ticks: 1000 }, seat: 'A' })
  await vi.advanceTimersByTimeAsync(4000)
  bob.controls.pause()
  await vi.advanceTimersByTimeAsync(4000)
  expect(alice.view()).toMatchObject({ phase: 'paused', pauseCause: 'partner' })

  const pings = vi.spyOn(Channel.prototype, 'ping')
  const work = [vi.spyOn(StoreSync.prototype, 'follow'), vi.spyOn(Match.prototype, 'view')]
  await vi.advanceTimersByTimeAsync(10_000)

  expect(pings.mock.calls.length).toBeGreaterThan(70)
  expect(work.map((spy) => spy.mock.calls.length)).toEqual([0, 0])
})
