// Writes stores through the release's public API. Each visit is a new page, and so a new open.
import type { Device } from '../../harness/device.ts'
import { loadPackage, SECRET, signalUrl } from '../package-page.ts'
import type { Workbench } from './app.ts'

interface Joining {
  readonly secret: string
  readonly servers: string[]
}

function visitor({ origin }: Workbench, bundle: string) {
  return async (device: Device, write: (options: Joining) => Promise<void>): Promise<void> => {
    await loadPackage(device, origin, bundle)
    await device.page.evaluate(write, { secret: SECRET, servers: [signalUrl(origin)] })
  }
}

export async function makeLibraryStore(workbench: Workbench, bundle: string): Promise<void> {
  const visit = visitor(workbench, bundle)
  const [laptop, tablet] = [await workbench.newDevice(), await workbench.newDevice()]

  await visit(laptop, async ({ secret }) => {
    const group = await tandem.openGroup({ secret })
    const store = await group.openStore('pantry')
    await store.transact((tx) => {
      tx.put('json', { list: [1, -2.5, null, true], nested: { text: 'crème 🍮' } })
      tx.put('bytes', Uint8Array.of(0, 1, 127, 128, 255))
      tx.put('large/text', 'first draft '.repeat(400))
      tx.put('null', null)
      tx.put('__proto__', 'a key like any other')
      tx.put('键/🔑', '')
      for (const key of ['overwritten', 'deleted', 'deleted by the tablet', 'revived']) tx.put(key, 'first')
    })
    // Enough rows for the log to be folded, and for the writer to replace its map.
    for (let count = 1; count <= 410; count++) await store.put('count', count)
    await (await group.openStore('second/store')).put('json', 'of another store')
    await group.close()
  })

  await visit(laptop, async ({ secret }) => {
    const group = await tandem.openGroup({ secret })
    const store = await group.openStore('pantry')
    await store.put('large/text', 'final text. '.repeat(400))
    await store.put('overwritten', 'second')
    await store.delete('deleted')
    await store.delete('revived')
    await group.close()
  })

  // This open stays online for the tablet's first.
  await visit(laptop, async (options) => {
    const group = await tandem.openGroup(options)
    await group.openStore('pantry')
  })
  await visit(tablet, async (options) => {
    const group = await tandem.openGroup(options)
    const store = await group.openStore('pantry')
    while (store.get('count') !== 410) await new Promise((resolve) => store.subscribe(resolve))
    await store.put('overwritten', 'third, by the tablet')
    await store.put('revived', 'by the tablet')
    await store.put(
      'large/bytes',
      Uint8Array.from({ length: 5000 }, (_, index) => index % 251),
    )
    await store.delete('deleted by the tablet')
    await store.synced()
    await group.close()
  })

  // Apart. The tablet writes later, so its `contested` must win when the two next meet.
  await visit(laptop, async ({ secret }) => {
    const group = await tandem.openGroup({ secret })
    const store = await group.openStore('pantry')
    await store.put('contested', 'laptop')
    await store.put('unsent/laptop', 1)
    await group.close()
  })
  await visit(tablet, async ({ secret }) => {
    const group = await tandem.openGroup({ secret })
    const store = await group.openStore('pantry')
    await store.put('contested', 'tablet')
    await store.put('unsent/tablet', 2)
    await group.close()
  })
  await workbench.save('library-laptop', laptop)
  await workbench.save('library-tablet', tablet)
}

export async function makeHarmonyStores(workbench: Workbench, bundle: string): Promise<void> {
  const visit = visitor(workbench, bundle)
  const [phone, watch] = [await workbench.newDevice(), await workbench.newDevice()]

  await visit(phone, async () => {
    const kv = tandem.distributedKVStore
    const manager = kv.createKVManager({ bundleName: 'com.example.local', context: {} })
    const store = await manager.getKVStore('settings', {
      securityLevel: kv.SecurityLevel.S2,
      kvStoreType: kv.KVStoreType.SINGLE_VERSION,
      encrypt: true,
    })
    await store.putBatch([
      { key: 'string', value: { type: kv.ValueType.STRING, value: '你好, world' } },
      { key: 'integer', value: { type: kv.ValueType.INTEGER, value: -42 } },
      { key: 'float', value: { type: kv.ValueType.FLOAT, value: 1.5 } },
      { key: 'bytes', value: { type: kv.ValueType.BYTE_ARRAY, value: Uint8Array.of(0, 200, 255) } },
      { key: 'boolean', value: { type: kv.ValueType.BOOLEAN, value: true } },
      { key: 'double', value: { type: kv.ValueType.DOUBLE, value: Math.PI } },
    ])
    for (const [key, value] of Object.entries({ nan: NaN, above: Infinity, below: -Infinity, zero: -0 }))
      await store.put(`odd/${key}`, value)
    await store.put('changed', 'before the backup')
    await store.put('deleted', 'only in the backup')
    await store.backup('monday')
    await store.put('changed', 'between the backups')
    await store.delete('deleted')
    await store.backupEx({ fileName: 'tuesday', filePath: '/data/backups' })
    await store.put('changed', 'after the backups')
    await store.put('added', 'after the backups')
    await manager.closeKVStore('com.example.local', 'settings')
  })

  await visit(watch, async (options) => {
    const kv = tandem.distributedKVStore
    const group = await tandem.openGroup(options)
    const manager = kv.createKVManager({ bundleName: 'com.example.health', context: { group } })
    for (const id of ['steps', 'masked'])
      await (await manager.getKVStore(id, { securityLevel: kv.SecurityLevel.S1 })).put('today', 9000)
  })
  await visit(phone, async (options) => {
    const kv = tandem.distributedKVStore
    const devices = tandem.distributedDeviceManager.createDeviceManager('com.example.health')
    const arrival = new Promise<string>((resolve) =>
      devices.on('deviceStateChange', ({ device }) => resolve(device.networkId)),
    )
    const group = await tandem.openGroup(options)
    const manager = kv.createKVManager({ bundleName: 'com.example.health', context: { group } })
    const watchId = await arrival
    for (const id of ['steps', 'masked']) {
      const store = await manager.getKVStore(id, { securityLevel: kv.SecurityLevel.S1 })
      await store.put('today', 1200)
      await new Promise((resolve) => {
        store.on('syncComplete', resolve)
        store.sync([watchId], kv.SyncMode.PULL_ONLY)
      })
      if (id === 'masked') await store.removeDeviceData(watchId)
    }
    await group.close()
  })
  await workbench.save('harmony', phone)
}
