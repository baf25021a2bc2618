import { afterEach, beforeEach, expect, test, vi } from 'vitest'
import { SimulatedDevices } from '../../testing/simulated-devices.ts'
import { pass } from '../testing/household.ts'

beforeEach(() => vi.useFakeTimers())
afterEach(() => vi.useRealTimers())

test('a sign reaches a device that comes later, and ends with the tab that showed it', async () => {
  const devices = new SimulatedDevices()
  const table = await devices.open('ann')
  await table.group.openShared('match')
  table.group.showSign('match', true)
  await devices.open('ann', { storage: table.storage, webrtc: false })
  const { group } = await devices.open('bo')
  await group.openShared('match')
  await pass(5000)
  expect([group.showsSign(table.id, 'match'), group.showsSign(table.id, 'other')]).toEqual([true, false])
  expect(group.contact(table.id, 'match')).toMatchObject({ caughtUp: true })
  expect(group.pathTo(table.id, 'match').path).toBe('direct')

  table.host.crash()
  await pass(10_000)
  expect(group.peers()[0].path).not.toBe('none')
  expect([group.showsSign(table.id, 'match'), group.contact(table.id, 'match')]).toEqual([false, null])
})
