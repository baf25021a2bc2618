import { expect, test } from 'vitest'
import { entriesOf, outcomeOf, networkPerTest } from '../testing/harmony-devices.ts'

const open = networkPerTest()
const placeOf = (rows) =>
  ['isBeforeFirst', 'isFirst', 'isLast', 'isAfterLast'].filter((question) => rows[question]())

test('a result set is a snapshot, and a move past either end parks just outside it', async () => {
  const { store } = await open('alice')
  await store.putBatch(entriesOf({ k1: 1, k2: 2, k3: 3 }))
  const rows = await store.getResultSet('k')
  await store.deleteBatch(['k1', 'k2'])
  const state = (moved) => [moved, rows.getPosition(), rows.getEntry()?.key, ...placeOf(rows)]
  expect(state(rows.getCount())).toEqual([3, -1, undefined, 'isBeforeFirst'])
  expect(state(rows.moveToNext())).toEqual([true, 0, 'k1', 'isFirst'])
  expect(state(rows.move(9))).toEqual([false, 3, undefined, 'isAfterLast'])
  expect(state(rows.moveToPrevious())).toEqual([true, 2, 'k3', 'isLast'])
  expect(state(rows.moveToPosition(-5))).toEqual([false, -1, undefined, 'isBeforeFirst'])
  expect(state(rows.moveToLast())).toEqual([true, 2, 'k3', 'isLast'])
  expect(state(rows.move(-1))).toEqual([true, 1, 'k2'])
  expect(state(rows.moveToFirst())).toEqual([true, 0, 'k1', 'isFirst'])
  expect(await outcomeOf(() => rows.moveToNext(1))).toBe('throws 401')
  expect(await outcomeOf(() => rows.move())).toBe('throws 401')
})

test('an empty set is both before its first row and after its last', async () => {
  const rows = await (await open('alice')).store.getResultSet('k')
  expect(placeOf(rows)).toEqual(['isBeforeFirst', 'isAfterLast'])
  expect([rows.moveToLast(), rows.moveToFirst()]).toEqual([false, false])
  expect(placeOf(rows)).toEqual(['isBeforeFirst', 'isAfterLast'])
})

test('eight may be open, and a closed one throws', async () => {
  const { store } = await open('alice')
  const [first] = await Promise.all(Array.from({ length: 8 }, () => store.getResultSet('k')))
  expect(await outcomeOf(() => store.getResultSet('k'))).toBe('rejects 15100001')
  await store.closeResultSet(first)
  expect(await outcomeOf(() => first.getPosition())).toBe('throws 15100005')
  expect(await outcomeOf(() => first.move(1))).toBe('throws 15100005')
  expect(await outcomeOf(() => store.getResultSet('k'))).toBe('succeeds')
})
