// `distributedDeviceManager` of `tandem-kv/harmony`, and the calls of a store that need a second device.
import assert from 'node:assert/strict'
import { createSecret, memoryStorage, openGroup } from 'tandem-kv'
import { distributedDeviceManager as dm, distributedKVStore as kv } from 'tandem-kv/harmony'
import { listen } from './signalling.ts'

const bundleName = 'com.example.sync'
const { servers, close } = await listen()
const secret = createSecret()

async function openDevice(deviceName: string) {
  const group = await openGroup({ secret, servers, deviceName, storage: memoryStorage() })
  const manager = kv.createKVManager({ bundleName, context: { group } })
  const devices: dm.DeviceManager = dm.createDeviceManager(bundleName)
  const securityLevel = kv.SecurityLevel.S1
  const manual: kv.DeviceKVStore = await manager.getKVStore<kv.DeviceKVStore>('manual', { securityLevel })
  const kvStoreType = kv.KVStoreType.SINGLE_VERSION
  const auto = await manager.getKVStore('auto', { securityLevel, kvStoreType, autoSync: true })
  return { group, devices, manual, auto, id: devices.getLocalDeviceId() }
}

const { UNKNOWN, AVAILABLE, UNAVAILABLE } = dm.DeviceStateChange
assert.deepEqual([UNKNOWN, AVAILABLE, UNAVAILABLE], [0, 1, 2])
const modes: kv.SyncMode[] = [kv.SyncMode.PULL_ONLY, kv.SyncMode.PUSH_ONLY, kv.SyncMode.PUSH_PULL]
assert.deepEqual(modes, [0, 1, 2])

const phone = await openDevice('Phone')
const { devices } = phone
const nextState = () =>
  new Promise<[dm.DeviceStateChange, string]>((resolve) =>
    devices.on('deviceStateChange', ({ action, device }) => resolve([action, device.deviceName])),
  )
const arrival = nextState()
const tablet = await openDevice('Tablet')
assert.deepEqual(await arrival, [AVAILABLE, 'Tablet'])
devices.off('deviceStateChange')

const expected: dm.DeviceBasicInfo = {
  deviceId: tablet.id,
  deviceName: 'Tablet',
  deviceType: 'unknown',
  networkId: tablet.devices.getLocalDeviceNetworkId(),
}
assert.deepEqual(devices.getAvailableDeviceListSync(), [expected])
assert.deepEqual(await devices.getAvailableDeviceList(), [expected])
assert.deepEqual([devices.getLocalDeviceName(), devices.getDeviceName(tablet.id)], ['Phone', 'Tablet'])

devices.on('discoverFailure', ({ reason }) => assert.fail(`Discovery failed with ${reason}`))
devices.on('deviceNameChange', ({ deviceName }) => assert.fail(`Renamed to ${deviceName}`))
const onDeath = (): void => assert.fail('The service cannot die')
devices.on('serviceDie', onDeath)
devices.off('serviceDie', onDeath)
const discovered = new Promise((resolve) => devices.on('discoverSuccess', ({ device }) => resolve(device)))
devices.startDiscovering({ discoverTargetType: 1 }, { availableStatus: 0 })
assert.deepEqual(await discovered, expected)
devices.stopDiscovering()
const bound = new Promise((resolve) =>
  devices.bindTarget(tablet.id, { bindType: 1 }, (_error, result) => resolve(result.deviceId)),
)
assert.equal(await bound, tablet.id)
assert.throws(() => devices.unbindTarget(tablet.id), { code: 801 })

const pushed = new Promise((resolve) =>
  phone.auto.on('dataChange', kv.SubscribeType.SUBSCRIBE_TYPE_REMOTE, resolve),
)
await tablet.auto.put('title', 'Sent by itself')
await pushed
assert.equal(await phone.auto.get('title'), 'Sent by itself')

const store = phone.manual
function sync(mode: kv.SyncMode, delayMs?: number): Promise<[string, number][]> {
  return new Promise((resolve) => {
    store.on('syncComplete', function listener(statuses) {
      store.off('syncComplete', listener)
      resolve(statuses)
    })
    store.sync([tablet.id], mode, delayMs)
  })
}
await store.setSyncRange(['ours'], ['theirs'])
await store.setSyncParam(500)
await store.put('steps', 1)
await tablet.manual.put('steps', 2)

await store.enableSync(false)
assert.deepEqual(await sync(kv.SyncMode.PUSH_PULL), [[tablet.id, 27459584]])
await store.enableSync(true)
assert.deepEqual(await sync(kv.SyncMode.PUSH_ONLY), [[tablet.id, 0]])
assert.equal(await tablet.manual.get(phone.id, 'steps'), 1)
await assert.rejects(store.get(tablet.id, 'steps'), { code: 15100004 })
assert.deepEqual(await sync(kv.SyncMode.PULL_ONLY, 100), [[tablet.id, 0]])
store.off('syncComplete')

assert.deepEqual([await store.get('steps'), await store.get(tablet.id, 'steps')], [1, 2])
const prefixed = (): kv.Query => new kv.Query().prefixKey('st')
const valuesOf = (entries: kv.Entry[]): unknown[] => entries.map(({ value }) => value.value)
assert.deepEqual(valuesOf(await store.getEntries('st')), [1])
assert.deepEqual(valuesOf(await store.getEntries(tablet.id, 'st')), [2])
assert.deepEqual(valuesOf(await store.getEntries(prefixed().deviceId(tablet.id))), [2])
assert.equal(await store.getResultSize(new kv.Query()), 2)
assert.equal(await store.getResultSize(tablet.id, prefixed()), 1)
const rows = await store.getResultSet(tablet.id, prefixed())
assert.deepEqual([rows.moveToFirst(), rows.getEntry()?.value.value], [true, 2])
await store.closeResultSet(rows)
await store.removeDeviceData(tablet.id)
await assert.rejects(store.get(tablet.id, 'steps'), { code: 15100004 })

const departure = nextState()
await tablet.group.close()
assert.deepEqual(await departure, [UNAVAILABLE, 'Tablet'])
dm.releaseDeviceManager(devices)
assert.throws(() => devices.getLocalDeviceId(), { code: 11600101 })
await phone.group.close()
await close()

console.log('done')
