import { once } from 'node:events'
import { createServer } from 'node:http'
import { expect, onTestFinished, test } from 'vitest'
import { attachSignalling } from '../server/signalling/signalling.ts'
import { memoryStorage } from '../store/storage/memory.ts'
import { openGroup } from './open-group.ts'
import { createSecret } from './secret.ts'

async function open(options) {
  const group = await openGroup(options)
  onTestFinished(() => group.close())
  return group
}

test('two programs in Node sync through a real server', async () => {
  const http = createServer().listen(0, '127.0.0.1')
  const signalling = attachSignalling(http)
  await once(http, 'listening')
  onTestFinished(() => signalling.close().then(() => http.close()))
  const shared = { secret: createSecret(), servers: [`ws://127.0.0.1:${http.address().port}/signal`] }
  const [kitchen, hall] = [await open({ ...shared, deviceName: 'Kitchen' }), await open(shared)]
  const [here, there] = [await kitchen.openStore('settings'), await hall.openStore('settings')]
  const arrived = new Promise((resolve) => there.subscribe(resolve))
  await here.put('volume', 7)
  await arrived
  expect(there.get('volume')).toBe(7)
  expect(hall.peers()).toMatchObject([{ name: 'Kitchen', path: 'relay' }])
  expect(await there.synced()).toEqual([hall.peers()[0].id])
})

test('a storage can be reopened, and keeps the stores of different groups apart', async () => {
  const [secret, storage] = [createSecret(), memoryStorage()]
  const first = await open({ secret, storage })
  await (await first.openStore('settings')).put('volume', 7)
  await first.close()
  await expect(first.openStore('settings')).rejects.toMatchObject({ code: 'CLOSED' })
  const volume = async (options) => (await (await open(options)).openStore('settings')).get('volume')
  expect(await volume({ secret, storage })).toBe(7)
  expect(await volume({ secret: createSecret(), storage })).toBeUndefined()
})

test('opening a name twice gives the same store', async () => {
  const group = await open({ secret: createSecret() })
  const [first, second] = await Promise.all([group.openStore('a'), group.openStore('a')])
  expect(first).toBe(second)
})

const secret = createSecret()
test.each([
  ['BAD_SECRET', { secret: 'correct horse battery staple' }],
  ['BAD_SECRET', { secret: 'A'.repeat(secret.length) }],
  ['BAD_SECRET', { secret: secret.slice(1) }],
  ['BAD_SECRET', {}],
  ['BAD_OPTION', undefined],
  ['BAD_OPTION', { secret, servers: 'ws://localhost/signal' }],
  ['BAD_OPTION', { secret, servers: ['localhost:8080'] }],
  ['BAD_OPTION', { secret, now: 5 }],
])('%s for options %#', async (code, options) => {
  await expect(openGroup(options)).rejects.toMatchObject({ code })
})

test.each(['', 'x'.repeat(257), '\ud800', 7])('store name %# is refused', async (name) => {
  await expect((await open({ secret })).openStore(name)).rejects.toMatchObject({ code: 'BAD_STORE_NAME' })
})
