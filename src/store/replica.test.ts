import { afterEach, describe, expect, it, vi } from 'vitest'
import { exchange, openReplica, PEER, pull, recordChanges, recordUpdates } from '../testing/replicas.ts'
import { MAX_DEPTH, MAX_VALUE_BYTES } from './limits.ts'
import type { Transaction } from './types.ts'

afterEach(() => vi.restoreAllMocks())

const nested = (levels: number): unknown => (levels === 0 ? 1 : [nested(levels - 1)])
const doubling = (levels: number): unknown => (levels === 0 ? 1 : Array(2).fill(doubling(levels - 1)))
const cycle: unknown[] = []
cycle.push(cycle)

describe('reading and writing', () => {
  it('reads a write at once, and lists entries in key order', async () => {
    const { put, get, entries, delete: remove } = await openReplica()
    void put('b', null)
    expect(get('b')).toBeNull()
    expect(entries()).toEqual([['b', null]])
    await Promise.all([put('ab', 2), put('aa', 1), put('ac', 3), remove('ac')])
    expect(entries('a')).toEqual([
      ['aa', 1],
      ['ab', 2],
    ])
    expect(get('ac')).toBeUndefined()
  })

  it('hands out one frozen object until the key changes, and copies of bytes', async () => {
    const store = await openReplica()
    const [list, bytes] = [[1], Uint8Array.of(1)]
    await Promise.all([store.put('json', { list }), store.put('bytes', bytes)])
    list.push(2)
    bytes.fill(2)
    const read = store.get('json') as { list: number[] }
    ;(store.get('bytes') as Uint8Array).fill(3)
    for (let tick = 0; tick < 600; tick++) await store.put('tick', tick)

    expect(store.get('json')).toBe(read)
    expect(read).toEqual({ list: [1] })
    expect(Object.isFrozen(read.list)).toBe(true)
    expect(store.get('bytes')).toEqual(Uint8Array.of(1))
  })

  it.each([
    ['__proto__', '__proto__', JSON.parse('{"__proto__":{"a":1}}')],
    ['a byte order mark and a lone surrogate', '\ufeffkey', '\ufeff\ud800'],
    ['the longest key and the deepest value', 'é'.repeat(512), nested(MAX_DEPTH)],
    ['the longest string', 'key', 'x'.repeat(MAX_VALUE_BYTES)],
  ])('carries %s to a peer unchanged', async (_, key, value) => {
    const [alice, bob] = [await openReplica(), await openReplica()]
    await alice.put(key, value)
    pull(bob, alice)
    expect(JSON.stringify(bob.entries())).toBe(JSON.stringify([[key, value]]))
  })

  it.each([
    ['an empty key', '', 1, 'INVALID_KEY'],
    ['a long key', 'é'.repeat(513), 1, 'INVALID_KEY'],
    ['a key with a lone surrogate', '\ud800', 1, 'INVALID_KEY'],
    ['undefined', 'key', { a: undefined }, 'INVALID_VALUE'],
    ['NaN', 'key', [NaN], 'INVALID_VALUE'],
    ['a date', 'key', new Date(0), 'INVALID_VALUE'],
    ['bytes inside JSON', 'key', [Uint8Array.of(1)], 'INVALID_VALUE'],
    ['a cycle', 'key', cycle, 'INVALID_VALUE'],
    ['deep nesting', 'key', nested(MAX_DEPTH + 1), 'INVALID_VALUE'],
    ['too many bytes', 'key', new Uint8Array(MAX_VALUE_BYTES + 1), 'VALUE_TOO_LARGE'],
    ['too much text', 'key', 'é'.repeat(MAX_VALUE_BYTES / 2 + 1), 'VALUE_TOO_LARGE'],
    ['shared references that expand without end', 'key', doubling(60), 'VALUE_TOO_LARGE'],
  ])('refuses %s and changes nothing', async (_, key, value, code) => {
    const store = await openReplica()
    const writing = store.transact((transaction) => {
      transaction.put('fine', 1)
      transaction.put(key, value)
    })
    await expect(writing).rejects.toMatchObject({ code })
    expect(store.stateVector().size).toBe(0)
  })

  it('refuses writes after closing, and closes once', async () => {
    const store = await openReplica()
    expect(store.close()).toBe(store.close())
    await expect(store.put('a', 1)).rejects.toMatchObject({ code: 'STORE_CLOSED' })
  })
})

describe('transactions', () => {
  it('read their own writes and reach subscribers as one change', async () => {
    const store = await openReplica()
    await Promise.all([store.put('old', 1), store.put('gone', 1)])
    const changes = recordChanges(store)
    await store.transact((transaction) => {
      transaction.put('old', 2)
      transaction.put('new', transaction.get('old'))
      transaction.delete('gone')
      transaction.delete('never')
      expect([transaction.get('gone'), store.get('old')]).toEqual([undefined, 1])
    })
    expect(store.get('new')).toBe(2)
    expect(changes).toEqual([{ inserted: ['new'], updated: ['old'], deleted: ['gone'], local: true }])
  })

  it('refuse an async callback, and writes after their end', async () => {
    const store = await openReplica()
    let kept: Transaction<Record<string, unknown>> | undefined
    const write: (transaction: Transaction<Record<string, unknown>>) => unknown = async (transaction) => {
      kept = transaction
      transaction.put('a', 1)
      await Promise.resolve()
      transaction.put('b', 1)
    }
    await expect(store.transact(write)).rejects.toMatchObject({ code: 'ASYNC_TRANSACTION' })
    expect(() => kept?.put('c', 1)).toThrow(expect.objectContaining({ code: 'TRANSACTION_ENDED' }))
    expect(store.entries()).toEqual([])
  })
})

describe('conflicts', () => {
  it.each([
    ['alice', 'bob'],
    ['bob', 'alice'],
  ])('go to the later write when %s writes before %s', async (first, second) => {
    const early = await openReplica({ deviceId: first, now: () => 1000 })
    const late = await openReplica({ deviceId: second, now: () => 1001 })
    await Promise.all([
      early.put('a', 'early'),
      early.put('b', 'early'),
      late.put('a', 'late'),
      late.delete('b'),
    ])
    exchange(early, late)
    expect([early.entries(), late.entries()]).toEqual([[['a', 'late']], [['a', 'late']]])
  })

  it.each([0, NaN, -5, Infinity])(
    'go to a write that saw the other, even with a clock at %d',
    async (time) => {
      const [alice, bob] = [await openReplica(), await openReplica({ now: () => time })]
      const carol = await openReplica({ now: () => 1e12 - 1 })
      await Promise.all([alice.put('a', 'alice'), carol.put('a', 'carol')])
      pull(bob, alice)
      await bob.put('a', 'bob')
      pull(carol, bob)
      expect(carol.get('a')).toBe('bob')
    },
  )
})

describe('listeners', () => {
  it('hear of writes made by a subscriber in order, at once and never nested', async () => {
    const [alice, bob, carol] = [await openReplica(), await openReplica(), await openReplica()]
    const calls: string[] = []
    alice.subscribe(({ inserted: [key] }) => {
      calls.push(`begin ${key}`)
      if (key === 'question') void alice.put('answer', 1)
      calls.push(`end ${key}`)
    })
    const updates = recordUpdates(alice)
    alice.onUpdate(() => calls.push('update'))
    await bob.put('question', 1)
    pull(alice, bob)

    expect(calls).toEqual([
      'update',
      'begin question',
      'end question',
      'update',
      'begin answer',
      'end answer',
    ])
    expect(updates.map(({ origin }) => origin)).toEqual([PEER, null])
    for (const { update, before } of updates) {
      expect(before).toEqual(carol.stateVector())
      carol.merge(update, PEER)
    }
    expect(carol.entries()).toEqual(alice.entries())
  })

  it('go on when one throws, and stop when told', async () => {
    const report = vi.spyOn(console, 'error').mockImplementation(() => {})
    const store = await openReplica()
    const stop = store.subscribe(() => {
      throw new Error('broken')
    })
    const changes = recordChanges(store)
    await store.put('a', 1)
    stop()
    await store.put('a', 2)
    expect(changes).toHaveLength(2)
    expect(report).toHaveBeenCalledOnce()
  })
})
