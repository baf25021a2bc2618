// Stores that programs wrote with release 1's library, opened by the package as it is built now.
import { ROOT } from '../../scripts/paths.mjs'
import type { Device } from '../harness/device.ts'
import { expect, test as base } from '../harness/test.ts'
import { bundlePackage, loadPackage, SECRET, signalUrl } from './package-page.ts'
import { readProfile, restoreProfile } from './profile.ts'

let bundle: string
base.beforeAll(async () => {
  bundle = await bundlePackage(ROOT)
})

const test = base.extend<{ openSample: (name: string) => Promise<Device> }>({
  openSample: ({ server, newDevice }, provide) =>
    provide(async (name) => {
      const device = await newDevice()
      await restoreProfile(device, server.origin, readProfile(name))
      await loadPackage(device, server.origin, bundle)
      return device
    }),
})

const DEVICE_IDS = { laptop: 'uEvtmHS5oV56cM_-', tablet: 'qS2SSZU99VXqyYGw' }

function pantry(contested: string, ...unsent: [string, number][]): [string, unknown][] {
  return [
    ['__proto__', 'a key like any other'],
    ['bytes', Uint8Array.of(0, 1, 127, 128, 255)],
    ['contested', contested],
    ['count', 410],
    ['json', { list: [1, -2.5, null, true], nested: { text: 'crème 🍮' } }],
    ['large/bytes', Uint8Array.from({ length: 5000 }, (_, index) => index % 251)],
    ['large/text', 'final text. '.repeat(400)],
    ['null', null],
    ['overwritten', 'third, by the tablet'],
    ['revived', 'by the tablet'],
    ...unsent,
    ['键/🔑', ''],
  ]
}

function readAlone({ page }: Device, name: string): Promise<[string, unknown][]> {
  return page.evaluate(
    async ([secret, storeName]) => {
      const group = await tandem.openGroup({ secret })
      const entries: [string, unknown][] = (await group.openStore(storeName)).entries()
      await group.close()
      return entries
    },
    [SECRET, name] as const,
  )
}

test('a store written in several opens is whole on each device, and takes new writes', async ({
  server,
  openSample,
}) => {
  const [laptop, tablet] = [await openSample('library-laptop'), await openSample('library-tablet')]
  expect(await readAlone(laptop, 'pantry')).toEqual(pantry('laptop', ['unsent/laptop', 1]))
  expect(await readAlone(laptop, 'second/store')).toEqual([['json', 'of another store']])
  expect(await readAlone(tablet, 'pantry')).toEqual(pantry('tablet', ['unsent/tablet', 2]))

  await laptop.page.evaluate(async (secret) => {
    // A write beats the stored ones that it has seen, even by a clock that is far behind them.
    const store = await (await tandem.openGroup({ secret, now: () => 0 })).openStore('pantry')
    await store.put('contested', 'today')
    await store.delete('unsent/laptop')
  }, SECRET)
  await loadPackage(laptop, server.origin, bundle)
  expect(await readAlone(laptop, 'pantry')).toEqual(pantry('today'))
})

test('the two devices keep their ids, and merge what they wrote apart', async ({ server, openSample }) => {
  const devices = [await openSample('library-laptop'), await openSample('library-tablet')]
  const [laptop, tablet] = await Promise.all(
    devices.map(({ page }) =>
      page.evaluate(
        async (options) => {
          const group = await tandem.openGroup(options)
          const store = await group.openStore('pantry')
          while (store.entries('unsent/').length < 2) await new Promise((resolve) => store.subscribe(resolve))
          const entries: [string, unknown][] = store.entries()
          return { peers: group.peers().map(({ id }) => id), entries }
        },
        { secret: SECRET, servers: [signalUrl(server.origin)] },
      ),
    ),
  )
  const entries = pantry('tablet', ['unsent/laptop', 1], ['unsent/tablet', 2])
  expect(laptop).toEqual({ peers: [DEVICE_IDS.tablet], entries })
  expect(tablet).toEqual({ peers: [DEVICE_IDS.laptop], entries })
})

test('a Harmony store has every type of value, its options and both backups', async ({ openSample }) => {
  const { page } = await openSample('harmony')
  const found = await page.evaluate(async () => {
    const kv = tandem.distributedKVStore
    const manager = kv.createKVManager({ bundleName: 'com.example.local', context: {} })
    const options = { securityLevel: kv.SecurityLevel.S2, kvStoreType: kv.KVStoreType.SINGLE_VERSION }
    const ids = await manager.getAllKVStoreId('com.example.local')
    const unencrypted = await manager.getKVStore('settings', options).catch(({ code }) => code as number)
    const store = await manager.getKVStore('settings', { ...options, encrypt: true, createIfMissing: false })
    const read = async () =>
      Object.fromEntries((await store.getEntries(new kv.Query())).map(({ key, value }) => [key, value]))
    const stored = await read()
    await store.restore('monday')
    const monday = await read()
    await store.restoreEx({ fileName: 'tuesday', filePath: '/data/backups' })
    return { ids, unencrypted, stored, monday, tuesday: await read() }
  })

  const string = (value: string) => ({ type: 0, value })
  // Every number reads back as a DOUBLE, whichever type it was put with.
  const double = (value: number) => ({ type: 5, value })
  const always = {
    string: string('你好, world'),
    integer: double(-42),
    float: double(1.5),
    double: double(3.141592653589793),
    bytes: { type: 3, value: Uint8Array.of(0, 200, 255) },
    boolean: { type: 4, value: true },
    'odd/nan': double(NaN),
    'odd/above': double(Infinity),
    'odd/below': double(-Infinity),
    'odd/zero': double(-0),
  }
  expect(found).toEqual({
    ids: ['settings'],
    unencrypted: 15100002,
    stored: { ...always, changed: string('after the backups'), added: string('after the backups') },
    monday: { ...always, changed: string('before the backup'), deleted: string('only in the backup') },
    tuesday: { ...always, changed: string('between the backups') },
  })
})

test("Harmony device stores keep each device's rows apart, and removed ones hidden", async ({
  openSample,
}) => {
  const { page } = await openSample('harmony')
  const found = await page.evaluate(async (secret) => {
    const kv = tandem.distributedKVStore
    const group = await tandem.openGroup({ secret })
    const manager = kv.createKVManager({ bundleName: 'com.example.health', context: { group } })
    async function read(id: string) {
      const store = await manager.getKVStore(id, {
        securityLevel: kv.SecurityLevel.S1,
        createIfMissing: false,
      })
      const ofAllDevices = (await store.getEntries(new kv.Query())).map(({ value }) => Number(value.value))
      return { own: await store.get('today'), all: ofAllDevices.sort((a, b) => a - b) }
    }
    return { steps: await read('steps'), masked: await read('masked') }
  }, SECRET)
  expect(found).toEqual({ steps: { own: 1200, all: [1200, 9000] }, masked: { own: 1200, all: [1200] } })
})
