// `distributedKVStore` of `tandem-kv/harmony`, on one device.
import assert from 'node:assert/strict'
import { distributedKVStore as kv } from 'tandem-kv/harmony'

const { Constants, ValueType, SecurityLevel, KVStoreType, SubscribeType } = kv
assert.deepEqual(
  [Constants.MAX_KEY_LENGTH, Constants.MAX_VALUE_LENGTH, Constants.MAX_KEY_LENGTH_DEVICE],
  [1024, 4_194_303, 896],
)
assert.deepEqual(
  [Constants.MAX_STORE_ID_LENGTH, Constants.MAX_QUERY_LENGTH, Constants.MAX_BATCH_SIZE],
  [128, 512_000, 128],
)
const levels: kv.SecurityLevel[] = [SecurityLevel.S1, SecurityLevel.S2, SecurityLevel.S3, SecurityLevel.S4]
assert.deepEqual(levels, [2, 3, 5, 6])
const storeTypes: kv.KVStoreType[] = [KVStoreType.DEVICE_COLLABORATION, KVStoreType.SINGLE_VERSION]
assert.deepEqual(storeTypes, [0, 1])
const subscriptions: kv.SubscribeType[] = [
  SubscribeType.SUBSCRIBE_TYPE_LOCAL,
  SubscribeType.SUBSCRIBE_TYPE_REMOTE,
  SubscribeType.SUBSCRIBE_TYPE_ALL,
]
assert.deepEqual(subscriptions, [0, 1, 2])
const values: kv.Value[] = [
  { type: ValueType.STRING, value: 'text' },
  { type: ValueType.INTEGER, value: 1 },
  { type: ValueType.FLOAT, value: 1.5 },
  { type: ValueType.BYTE_ARRAY, value: Uint8Array.of(7) },
  { type: ValueType.BOOLEAN, value: true },
  { type: ValueType.DOUBLE, value: 0.1 },
]
assert.deepEqual(
  values.map(({ type }): kv.ValueType => type),
  [0, 1, 2, 3, 4, 5],
)

const APP = 'com.example.store'
const config: kv.KVManagerConfig = { bundleName: APP, context: {} }
const manager: kv.KVManager = kv.createKVManager(config)
const onDeath = (): void => assert.fail('The service cannot die')
manager.on('distributedDataServiceDie', onDeath)
manager.off('distributedDataServiceDie', onDeath)
manager.off('distributedDataServiceDie')

const options: kv.Options = {
  securityLevel: SecurityLevel.S2,
  kvStoreType: KVStoreType.SINGLE_VERSION,
  createIfMissing: true,
  encrypt: true,
  backup: false,
  autoSync: false,
  rootDir: '/data/stores',
  schema: '',
}
await assert.rejects(manager.getKVStore('absent', { ...options, createIfMissing: false }), { code: 401 })
const store: kv.SingleKVStore = await manager.getKVStore('main', options)
assert.equal(await store.getSecurityLevel(), SecurityLevel.S2)
await store.rekey()

const entries: kv.Entry[] = values.map((value, index): kv.Entry => ({ key: `value/${index}`, value }))
await store.putBatch(entries)
assert.deepEqual(
  (await store.getEntries('value/')).map(({ key, value }) => [key, value.value]),
  entries.map(({ key, value }) => [key, value.value]),
)
await store.deleteBatch(['value/3', 'value/4'])
await store.delete('value/5')

const rows: kv.KVStoreResultSet = await store.getResultSet('value/')
assert.deepEqual([rows.getCount(), rows.getPosition(), rows.isBeforeFirst()], [3, -1, true])
assert.deepEqual([rows.moveToFirst(), rows.isFirst(), rows.getEntry()?.key], [true, true, 'value/0'])
assert.deepEqual([rows.moveToLast(), rows.isLast(), rows.getEntry()?.key], [true, true, 'value/2'])
assert.deepEqual([rows.moveToPrevious(), rows.move(-1), rows.getPosition()], [true, true, 0])
assert.deepEqual([rows.moveToPosition(2), rows.moveToNext(), rows.isAfterLast()], [true, false, true])
await store.closeResultSet(rows)

// The form with a callback, which every asynchronous method has.
await new Promise((resolve) => store.put('volume', 7, resolve))
assert.equal(await new Promise((resolve) => store.get('volume', (_error, value) => resolve(value))), 7)
assert.equal(await new Promise((resolve) => store.get('absent', (error) => resolve(error?.code))), 15100004)

await store.startTransaction()
await store.put('volume', 0)
await store.rollback()
assert.equal(await store.get('volume'), 7)

let onChange: (change: kv.ChangeNotification) => void = () => {}
const changed = new Promise<kv.ChangeNotification>((resolve) => (onChange = resolve))
store.on('dataChange', SubscribeType.SUBSCRIBE_TYPE_LOCAL, onChange)
await store.startTransaction()
await store.put('muted', false)
await store.put('volume', 8)
await store.delete('value/0')
await store.commit()
const { insertEntries, updateEntries, deleteEntries, deviceId } = await changed
const expectedChange: kv.ChangeNotification = {
  insertEntries: [{ key: 'muted', value: { type: ValueType.BOOLEAN, value: false } }],
  updateEntries: [{ key: 'volume', value: { type: ValueType.DOUBLE, value: 8 } }],
  deleteEntries: [{ key: 'value/0', value: { type: ValueType.STRING, value: 'text' } }],
  deviceId: '',
}
assert.deepEqual({ insertEntries, updateEntries, deleteEntries, deviceId }, expectedChange)
store.off('dataChange', onChange)
store.off('dataChange')

const file: kv.BackupConfig = { fileName: 'nine', filePath: '/data/backups' }
await store.backup('eight')
await store.put('volume', 9)
await store.backupEx(file)
await store.restore('eight')
assert.equal(await store.get('volume'), 8)
await assert.rejects(store.restoreEx({ fileName: 'nine' }), { code: 15100000 })
await store.restoreEx(file)
assert.equal(await store.get('volume'), 9)
await store.deleteBackupEx(file)
assert.deepEqual(await store.deleteBackup(['eight', 'never']), [
  ['eight', 0],
  ['never', 27459591],
])
// With `backup: false` there is room for a fifth.
for (const name of ['a', 'b', 'c', 'd', 'e']) await store.backup(name)

await manager.closeKVStore(APP, 'main')
await assert.rejects(store.get('volume'), { code: 15100005 })
await assert.rejects(manager.getKVStore('main', { ...options, encrypt: false }), { code: 15100002 })
const again = await new Promise<kv.SingleKVStore>((resolve) =>
  manager.getKVStore('main', options, (_error, opened) => resolve(opened)),
)
assert.equal(await again.get('volume'), 9)
await manager.closeKVStore(APP, 'main', options)
await manager.getKVStore('spare', options)
assert.deepEqual(await manager.getAllKVStoreId(APP), ['main', 'spare'])
await manager.deleteKVStore(APP, 'main')
await manager.deleteKVStore(APP, 'spare', options)
assert.deepEqual(await manager.getAllKVStoreId(APP), [])

console.log('done')
