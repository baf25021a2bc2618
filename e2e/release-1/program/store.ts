// `tandem-kv` and `tandem-kv/react`.
import assert from 'node:assert/strict'
import { createElement } from 'react'
import { renderToString } from 'react-dom/server'
import { createSecret, memoryStorage, openGroup } from 'tandem-kv'
import type { Change, Group, GroupOptions, Peer, Store, Transaction, Value } from 'tandem-kv'
import { useEntries, usePeers, useValue } from 'tandem-kv/react'
import { listen } from './signalling.ts'

// Yjs's declarations need the DOM's. Ours must not, so the compiler is kept from reading them.
const YJS: string = 'yjs'
const { mergeUpdates }: { mergeUpdates: (updates: Uint8Array[]) => Uint8Array } = await import(YJS)

interface Pantry {
  title: string
  photo: Uint8Array
  [item: `item/${string}`]: number
}

/** A storage of the program's own, with release 1's methods and no others. */
function listStorage(id: string): NonNullable<GroupOptions['storage']> {
  const logs = new Map<string, Uint8Array[]>()
  return {
    deviceId: async () => id,
    erase: async (name) => void logs.delete(name),
    async open(name) {
      const kept = logs.get(name) ?? []
      logs.set(name, kept)
      return {
        stored: mergeUpdates(kept),
        log: { append: async (updates) => void kept.push(...updates), close() {} },
      }
    },
  }
}

const server = await listen()
const secret: string = createSecret()
const kitchenOptions: GroupOptions = {
  secret,
  deviceName: 'Kitchen',
  storage: listStorage('kitchen-device'),
  // An hour fast, so that its write beats the later one that the phone makes apart.
  now: () => Date.now() + 3_600_000,
}

{
  const group: Group = await openGroup(kitchenOptions)
  const pantry: Store<Pantry> = await group.openStore<Pantry>('pantry')
  assert.equal(await group.openStore('pantry'), pantry)
  const changes: Change[] = []
  const unsubscribe: () => void = pantry.subscribe(({ inserted, updated, deleted, local }) => {
    changes.push({ inserted, updated, deleted, local })
  })
  await pantry.put('item/egg', 6)
  await pantry.put('item/jam', 1)
  await pantry.transact((tx: Transaction<Pantry>) => {
    tx.put('item/egg', (tx.get('item/egg') ?? 0) + 6)
    tx.put('title', 'From the kitchen')
    tx.delete('item/jam')
  })
  unsubscribe()
  await pantry.put('photo', Uint8Array.of(1, 2, 3))
  await pantry.put('item/tea', 1)
  await pantry.delete('item/tea')
  const last: Change = { inserted: ['title'], updated: ['item/egg'], deleted: ['item/jam'], local: true }
  assert.deepEqual([changes.length, changes.at(-1)], [3, last])
  assert.deepEqual(pantry.entries('item/'), [['item/egg', 12]])

  const untyped: Store = await group.openStore('untyped')
  const values: Value[] = [null, true, 1.5, 'text', [1, [2]], { a: { b: [] } }, Uint8Array.of(0)]
  for (const [index, value] of values.entries()) await untyped.put(`${index}`, value)
  assert.deepEqual(
    untyped.entries().map(([, value]) => value),
    values,
  )

  await assert.rejects(untyped.put('', 1), { code: 'INVALID_KEY' })
  await assert.rejects(untyped.put('key', NaN), { code: 'INVALID_VALUE' })
  await assert.rejects(untyped.put('key', new Uint8Array(4_194_304)), { code: 'VALUE_TOO_LARGE' })
  await assert.rejects(group.openStore(''), { code: 'BAD_STORE_NAME' })
  await group.close()
  await assert.rejects(untyped.put('key', 1), { code: 'STORE_CLOSED' })
  await assert.rejects(group.openStore('late'), { code: 'CLOSED' })
}

const phoneStorage = memoryStorage()
{
  const group = await openGroup({ secret, storage: phoneStorage })
  await (
    await group.openStore<Pantry>('pantry')
  ).transact((tx) => {
    tx.put('title', 'From the phone')
    tx.put('item/rice', 2)
  })
  await group.close()
}

// Both open their storage again, now with a server. Node uses the relay, so it contacts no ICE server.
const iceServers = [
  { urls: 'stun:stun.example.org' },
  { urls: ['turn:turn.example.org'], username: 'ann', credential: 'secret' },
] satisfies GroupOptions['iceServers']
const kitchen = await openGroup({ ...kitchenOptions, servers: server.servers, iceServers })
const phone = await openGroup({ secret, servers: server.servers, storage: phoneStorage })
const [here, there] = [await phone.openStore<Pantry>('pantry'), await kitchen.openStore<Pantry>('pantry')]
while (!here.get('photo')) await new Promise((resolve) => here.subscribe(resolve))
assert.deepEqual(await here.synced(), ['kitchen-device'])
assert.deepEqual(await there.synced({ signal: new AbortController().signal }), [
  await phoneStorage.deviceId(),
])
await assert.rejects(here.synced({ signal: AbortSignal.abort() }), { code: 'ABORTED' })
for (const store of [here, there]) {
  assert.deepEqual(store.entries(), [
    ['item/egg', 12],
    ['item/rice', 2],
    ['photo', Uint8Array.of(1, 2, 3)],
    ['title', 'From the kitchen'],
  ])
}

const [peer]: readonly Peer[] = phone.peers()
assert.ok(peer && (peer.rttMs === null || peer.rttMs >= 0))
const expectedPeer: Peer = { id: 'kitchen-device', name: 'Kitchen', path: 'relay', rttMs: null }
assert.deepEqual({ id: peer.id, name: peer.name, path: peer.path, rttMs: null }, expectedPeer)

function Summary(): string {
  const title: string | undefined = useValue(here, 'title')
  const names = usePeers(phone).map(({ name }) => name)
  return `${title}: ${useEntries(here, 'item/').length} of ${useEntries(here).length}, with ${names.join()}`
}
assert.equal(renderToString(createElement(Summary)), 'From the kitchen: 2 of 4, with Kitchen')

await assert.rejects(openGroup({ secret: 'made up' }), { code: 'BAD_SECRET' })
await assert.rejects(openGroup({ secret, servers: ['not a URL'] }), { code: 'BAD_OPTION' })
await assert.rejects(openGroup({ secret, iceServers: JSON.parse('[{}]') }), { code: 'BAD_OPTION' })
await Promise.all([kitchen.close(), phone.close()])
await server.close()

// A program may also call a memory storage itself, as one that wraps it does.
const opened = await phoneStorage.open('ours')
await opened.log.append([opened.stored])
opened.log.close()
await assert.rejects(opened.log.append([opened.stored]), { code: 'STORAGE_FAILED' })
await phoneStorage.erase('ours')

console.log('done')
