import { afterEach, expect, test, vi } from 'vitest'
import { Framing } from '../net/link/framing.ts'
import { writeTick } from '../testing/replicas.ts'
import { Household, pass } from './testing/household.ts'

afterEach(() => {
  vi.useRealTimers()
  vi.restoreAllMocks()
})

const TICKS = 200

/** The frames of both ends, for each tick of a host and the guest's confirmation of it. */
async function framesPerTick(tickMs) {
  vi.useFakeTimers()
  const home = new Household()
  const open = (name) => home.phone(name, { webrtc: true, mailbox: false })
  const [host, guest] = [await open('host'), await open('guest')]
  for (const { group } of [host, guest]) group.setUrgent(true)
  await pass(5000)
  const frames = vi.spyOn(Framing.prototype, 'receive')
  for (let tick = 0; tick < TICKS; tick++) {
    void guest.store.put('B_Inputs', tick)
    await pass(20)
    void writeTick(host.replica, tick)
    await pass(tickMs - 20)
  }
  expect(guest.store.entries()).toEqual(host.store.entries())
  return frames.mock.calls.length / TICKS
}

// One each way, and the heartbeats of its time.
test.each([
  [160, 3],
  [300, 4.7],
  [600, 9.2],
])('a tick of %i ms takes under %d frames, in a group that follows delivery', async (tickMs, limit) => {
  expect(await framesPerTick(tickMs)).toBeLessThan(limit)
})
