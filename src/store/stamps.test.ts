import { describe, expect, it } from 'vitest'
import * as Y from 'yjs'
import { exchange, openReplica, PEER, pull, recordChanges } from '../testing/replicas.ts'
import { setStamp, valueRow } from './document/row.ts'
import { createDocument, makeShelf } from './document/shelves.ts'

const YEAR_MS = 365 * 86_400_000

describe('a wrong clock', () => {
  it('stays on the keys that it wrote', async () => {
    let time = 1e12
    const ahead = await openReplica({ deviceId: 'ahead', now: () => time + YEAR_MS })
    const [alice, bob] = await Promise.all(
      ['alice', 'bob'].map((deviceId) => openReplica({ deviceId, now: () => time })),
    )
    await ahead.put('touched', 'ahead')
    pull(alice, ahead)
    await alice.put('touched', 'alice')
    await alice.put('other', 'earlier')
    time += 1000
    await bob.put('other', 'later')
    exchange(alice, bob)
    for (const store of [alice, bob])
      expect(Object.fromEntries(store.entries())).toEqual({ touched: 'alice', other: 'later' })
  })

  it('that has used the largest stamp costs that key alone', async () => {
    const [store, peer] = [await openReplica(), await openReplica()]
    const [doc, row] = [createDocument(), valueRow('last')]
    setStamp(row, Number.MAX_SAFE_INTEGER)
    makeShelf(doc, `s:zoe:${doc.clientID}`).set('stuck', row)
    store.merge(Y.encodeStateAsUpdate(doc), PEER)

    for (const write of [store.put('stuck', 1), store.delete('stuck')]) {
      await expect(write).rejects.toMatchObject({
        code: 'STAMP_EXHAUSTED',
        message: expect.stringContaining('"stuck"'),
      })
    }
    await Promise.all([store.put('free', 1), store.put('free', 2)])
    pull(peer, store)
    expect(Object.fromEntries(peer.entries())).toEqual({ stuck: 'last', free: 2 })
    expect(peer.describe('free').time).toBe(1e12)
  })
})

describe('a default', () => {
  it('is read and synced like any value', async () => {
    const [alice, bob] = [await openReplica(), await openReplica()]
    const changes = recordChanges(alice)
    await alice.putDefault('volume', 5)
    await alice.putDefault('volume', 6)
    pull(bob, alice)
    expect([alice.get('volume'), bob.get('volume')]).toEqual([5, 5])
    expect(changes).toEqual([{ inserted: ['volume'], updated: [], deleted: [], local: true }])
    await expect(alice.putDefault('volume', NaN)).rejects.toMatchObject({ code: 'INVALID_VALUE' })
  })

  it('loses to a write or a delete that it never saw, even of a clock at zero', async () => {
    const [early, late] = [await openReplica({ now: () => 0 }), await openReplica({ deviceId: 'zoe' })]
    await Promise.all([early.put('kept', 'real'), early.delete('gone')])
    await Promise.all([late.putDefault('kept', 'default'), late.putDefault('gone', 'default')])
    exchange(early, late)
    for (const store of [early, late]) expect(store.entries()).toEqual([['kept', 'real']])
  })

  it('does not bring back a key that an earlier generation deleted', async () => {
    const store = await openReplica()
    await store.delete('gone')
    store.startGeneration()
    await store.putDefault('gone', 1)
    expect(store.entries()).toEqual([])
  })
})
