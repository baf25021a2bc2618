import fc from 'fast-check'
import { describe, expect, it } from 'vitest'
import * as Y from 'yjs'
import { effort } from '../../testing/effort.ts'
import { openReplica, PEER, pull, recordUpdates, snapshotOf, writeTick } from '../../testing/replicas.ts'
import { memoryStorage } from '../storage/memory.ts'
import { valueRow } from './row.ts'
import { createDocument, makeShelf, ROOT_NAME } from './shelves.ts'

const BAD_UPDATE: Error = expect.objectContaining({ code: 'BAD_UPDATE' })

type Root = Y.Map<Y.Map<unknown>>
const ownShelf = (root: Root): Y.Map<unknown> => makeShelf(root.doc, `s:bob:${root.doc.clientID}`)

describe('merging', () => {
  it('refuses an update that comes early, and takes it in its turn', async () => {
    const [alice, bob] = [await openReplica(), await openReplica()]
    const updates = recordUpdates(alice)
    await Promise.all([alice.put('a', 1), alice.put('b', 1), alice.put('a', 2)])
    const merge = (at: number): void => bob.merge(updates[at]!.update, PEER)
    merge(0)
    expect(() => merge(2)).toThrow(BAD_UPDATE)
    expect(bob.entries()).toEqual([['a', 1]])
    ;[1, 2, 0, 2].forEach(merge)
    expect(bob.entries()).toEqual(alice.entries())
  })

  it('refuses rows that come without their shelf', async () => {
    const [alice, bob] = [await openReplica(), await openReplica()]
    await alice.put('a', 1)
    const shelvesOnly = new Map([...alice.stateVector()].filter(([client]) => client % 2 === 1))
    expect(() => bob.merge(alice.updateSince(shelvesOnly), PEER)).toThrow('predecessors are missing')
  })

  it("refuses deletes that come without a third device's replacement", async () => {
    const [alice, bob, carol] = [await openReplica(), await openReplica(), await openReplica()]
    await alice.put('a', 1)
    pull(bob, alice)
    pull(carol, alice)
    await carol.put('a', 2)
    pull(alice, carol)
    expect(() => bob.merge(alice.updateSince(carol.stateVector()), PEER)).toThrow(BAD_UPDATE)
    expect(bob.get('a')).toBe(1)
  })

  it('does not depend on the buffer of an update afterwards', async () => {
    const [alice, bob] = [await openReplica(), await openReplica()]
    await alice.put('a', 1)
    const update = snapshotOf(alice)
    bob.merge(update, PEER)
    update.fill(0)
    expect(bob.get('a')).toBe(1)
  })

  it.each<[string, (root: Root) => unknown]>([
    ['another root', (root) => root.doc?.getText('text').insert(0, 'x')],
    ["a shelf in another's name", (root) => makeShelf(root.doc, 's:alice:2')],
    ['a shelf made by the client for rows', (root) => root.set(`s:bob:${root.doc.clientID}`, new Y.Map())],
    ["a row on another's shelf", (root) => root.forEach((shelf) => shelf.set('b', valueRow(1)))],
    ['a raw value', (root) => ownShelf(root).set('b', { raw: true })],
    ['a nested map', (root) => ownShelf(root).set('b', new Y.Map())],
    ['an empty key', (root) => ownShelf(root).set('', valueRow(1))],
    ['cut-off JSON', (root) => ownShelf(root).set('b', valueRow([1]).slice(0, -1))],
    ['an enormous stamp', (root) => ownShelf(root).set('b', valueRow(1).fill(255, 0, 8))],
    ['a removed shelf', (root) => root.clear()],
  ])('refuses %s', async (_, edit) => {
    const store = await openReplica()
    await store.put('a', 1)
    const before = snapshotOf(store)
    const doc = createDocument()
    Y.applyUpdate(doc, before)
    edit(doc.getMap(ROOT_NAME))
    expect(() => store.merge(Y.encodeStateAsUpdate(doc), PEER)).toThrow(BAD_UPDATE)
    expect(snapshotOf(store)).toEqual(before)
  })

  it('either refuses a damaged update whole, or stays fit to store and sync', async () => {
    const [alice, bob] = [await openReplica(), await openReplica({ deviceId: 'bob' })]
    await Promise.all([alice.put('a', [1]), alice.put('b', Uint8Array.of(1)), alice.put('untouched', 1)])
    const base = snapshotOf(alice)
    pull(bob, alice)
    await Promise.all([bob.put('a', 2), bob.put('d', 1), bob.put('d', 2), bob.delete('b')])
    for (let tick = 0; tick < 20; tick++) await writeTick(alice, tick)
    await alice.close()
    pull(bob, alice)
    const intact = snapshotOf(bob)

    const outcomes = new Set<string>()
    const byte = fc.oneof(fc.nat(8), fc.nat(255))
    const position = fc.noBias(fc.nat(intact.length - 1))
    const damage = fc.array(fc.tuple(position, byte), { minLength: 1, maxLength: 2 })
    const property = fc.asyncProperty(damage, async (edits) => {
      const storage = memoryStorage()
      const store = await openReplica({ storage })
      store.merge(base, PEER)
      const update = intact.slice()
      for (const [at, value] of edits) update[at] = value
      try {
        store.merge(update, PEER)
        outcomes.add('merged')
      } catch (error) {
        outcomes.add('refused')
        expect(error).toEqual(BAD_UPDATE)
        expect(snapshotOf(store)).toEqual(base)
      }
      // Damage can turn one valid value into another, which only the link's seal can tell.
      expect(store.get('untouched')).toBeDefined()
      await store.close()
      expect((await openReplica({ storage })).entries()).toEqual(store.entries())
    })
    await fc.assert(property, { seed: 1, numRuns: effort({ quick: 200, full: 1000 }) })
    expect(outcomes.size).toBe(2)
  })
})
