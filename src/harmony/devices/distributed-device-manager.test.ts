import { afterEach, expect, test, vi } from 'vitest'
import { distributedDeviceManager as dm } from '../../entries/harmony.ts'
import { BUNDLE, outcomeOf, pass, networkPerTest } from '../testing/harmony-devices.ts'

const openDevice = networkPerTest()
const groups = []
afterEach(() => Promise.all(groups.splice(0).map((group) => group.close())))

async function open(name) {
  const device = await openDevice(name)
  groups.push(device.group)
  return device
}

const BOB = { deviceId: 'device-bob', networkId: 'device-bob', deviceName: 'bob', deviceType: 'unknown' }

test.each(['before', 'after'])('made %s the KV manager, it lists peers as they come and go', async (when) => {
  const early = when === 'before' && dm.createDeviceManager(BUNDLE)
  const alice = await open('alice')
  const manager = early || dm.createDeviceManager(BUNDLE)
  const events = []
  manager.on('deviceStateChange', (event) => events.push(event))
  const bob = await open('bob')
  await pass(2000)
  expect([manager.getAvailableDeviceListSync(), await manager.getAvailableDeviceList()]).toEqual([
    [BOB],
    [BOB],
  ])
  expect([manager.getLocalDeviceNetworkId(), manager.getLocalDeviceId()]).toEqual([alice.id, alice.id])
  expect([manager.getLocalDeviceName(), manager.getDeviceName(bob.id)]).toEqual(['alice', 'bob'])
  const types = [manager.getLocalDeviceType(), manager.getDeviceType(alice.id), manager.getDeviceType(bob.id)]
  expect(types).toEqual([0, 0, 0])
  bob.host.cutOff = true
  await pass(30_000)
  expect(manager.getAvailableDeviceListSync()).toEqual([])
  expect(events).toEqual([
    { action: 1, device: BOB },
    { action: 2, device: BOB },
  ])
  dm.releaseDeviceManager(manager)
  bob.host.cutOff = false
  await pass(30_000)
  expect(events).toHaveLength(2)
  expect(await outcomeOf(() => manager.getLocalDeviceId())).toBe('throws 11600101')
  expect(await outcomeOf(() => manager.getLocalDeviceType())).toBe('throws 11600101')
})

test('discovery reports members for two minutes, and binding one succeeds', async () => {
  await open('alice')
  const manager = dm.createDeviceManager(BUNDLE)
  await open('bob')
  await pass(2000)
  const [found, bound] = [[], vi.fn()]
  manager.on('discoverSuccess', ({ device }) => found.push(device.deviceName))
  manager.startDiscovering({ discoverTargetType: 1 })
  manager.bindTarget(BOB.deviceId, {}, bound)
  manager.bindTarget('stranger', {}, bound)
  await open('carol')
  await pass(120_000)
  await open('dave')
  await pass(2000)
  expect(found).toEqual(['bob', 'carol'])
  expect(bound).toHaveBeenCalledWith(undefined, { deviceId: BOB.deviceId })
  expect(bound).toHaveBeenCalledWith(expect.objectContaining({ code: 11600101 }), undefined)
})

test('without a group there are no peers, and bad calls have a code', async () => {
  const manager = dm.createDeviceManager('no.group')
  expect([manager.getAvailableDeviceListSync(), manager.getLocalDeviceNetworkId()]).toEqual([
    [],
    'local-device',
  ])
  for (const call of [
    () => dm.createDeviceManager(''),
    () => dm.releaseDeviceManager({}),
    () => manager.getDeviceType(''),
    () => manager.on('other', () => {}),
  ]) {
    expect(await outcomeOf(call)).toBe('throws 401')
  }
  expect(await outcomeOf(() => manager.getDeviceName('stranger'))).toBe('throws 11600101')
  expect(await outcomeOf(() => manager.getDeviceType('stranger'))).toBe('throws 11600101')
  expect(await outcomeOf(() => manager.unbindTarget('stranger'))).toBe('throws 801')
})
