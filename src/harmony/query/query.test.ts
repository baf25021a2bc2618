import { expect, test } from 'vitest'
import { distributedKVStore as kv } from '../../entries/harmony.ts'
import { field, outcomeOf, schemaOf, SINGLE, networkPerTest } from '../testing/harmony-devices.ts'

const open = networkPerTest()
const PEOPLE = {
  a1: { name: 'Ann', age: 30, on: true, home: { city: 'Oslo' } },
  a2: { name: 'bo.b', age: 9, on: false },
  b1: { name: 'Cy', age: 30, on: false, home: { city: 'Åre' } },
  b2: { name: 'D😀', age: null, on: true },
}

async function people() {
  const schema = schemaOf([
    field('name'),
    field('age', { type: kv.ValueType.INTEGER, nullable: true }),
    field('on', { type: kv.ValueType.BOOLEAN }),
    field('home', {}, field('city', { nullable: true })),
  ])
  const { store } = await open('alice', { ...SINGLE, schema })
  for (const [key, person] of Object.entries(PEOPLE)) await store.put(key, JSON.stringify(person))
  return store
}

function chain(query, count, add) {
  for (let n = 0; n < count; n++) add(n === 0 ? query : query.or())
  return query
}

test.each([
  ['a1 a2 b1 b2', (q) => q],
  ['a1 b1', (q) => q.equalTo('$.age', 30)],
  ['a2', (q) => q.notEqualTo('age', 30)],
  ['a1 b2', (q) => q.equalTo('on', true)],
  ['a1 b1', (q) => q.greaterThan('age', 9)],
  ['a2', (q) => q.lessThan('age', 30)],
  ['a2 b1 b2', (q) => q.greaterThanOrEqualTo('name', 'Cy')],
  ['a2', (q) => q.lessThanOrEqualTo('age', 9)],
  ['', (q) => q.equalTo('age', '30')],
  ['', (q) => q.lessThan('age', true)],
  ['', (q) => q.lessThanOrEqualTo('age', true)],
  ['a1 a2 b1', (q) => q.greaterThanOrEqualTo('age', true)],
  ['a2', (q) => q.inNumber('age', [NaN, 9])],
  ['a2', (q) => q.inNumber('age', Float64Array.of(NaN, 9))],
  ['', (q) => q.notInNumber('age', [NaN, 9])],
  ['a2 b2', (q) => q.isNull('$.home.city')],
  ['a1 a2 b1', (q) => q.isNotNull('age')],
  ['a1', (q) => q.like('name', 'a%N')],
  ['b1 b2', (q) => q.like('name', '__')],
  ['a2', (q) => q.like('name', '%.%')],
  ['', (q) => q.like('home.city', 'å%')],
  ['b1', (q) => q.unlike('home.city', '%o')],
  ['a2', (q) => q.inNumber('age', Int8Array.of(1, 9))],
  ['a1 b1', (q) => q.notInNumber('age', BigInt64Array.of(9n))],
  ['', (q) => q.inNumber('age', [])],
  ['a1 b1', (q) => q.inString('name', ['Cy', 'Ann'])],
  ['a2 b2', (q) => q.notInString('name', ['Cy', 'Ann'])],
  ['a1 a2', (q) => q.equalTo('age', 9).or().equalTo('age', 30).and().equalTo('on', true)],
  [
    'a1',
    (q) => q.beginGroup().equalTo('age', 9).or().equalTo('age', 30).endGroup().and().equalTo('on', true),
  ],
  ['b2 a2 a1 b1', (q) => q.orderByAsc('age')],
  ['b1 a1 a2 b2', (q) => q.orderByDesc('age').orderByDesc('name')],
  ['b1 a2', (q) => q.orderByDesc('age').limit(2, 1).setSuggestIndex('$.age')],
  ['', (q) => q.limit(0, 0)],
  ['a1 a2 b1 b2', (q) => q.limit(-1, 2)],
  ['b1', (q) => q.prefixKey('b').equalTo('age', 30)],
  ['b1', (q) => q.prefixKey('b').and().equalTo('age', 30)],
  ['b1', (q) => q.equalTo('age', 30).and().prefixKey('b').limit(5, 0)],
  ['a1 a2 b1 b2', (q) => q.equalTo('age', 1).reset()],
  ['a2', (q) => chain(q, 256, (each) => each.equalTo('age', 9))],
])('finds [%s]: %s', async (expected, build) => {
  const [store, query] = [await people(), build(new kv.Query())]
  const keys = (await store.getEntries(query)).map(({ key }) => key)
  expect(keys.join(' ')).toBe(expected)
  expect([await store.getResultSize(query), (await store.getResultSet(query)).getCount()]).toEqual([
    keys.length,
    keys.length,
  ])
})

test.each([
  (q) => q.equalTo('undeclared', 1),
  (q) => q.isNull('home'),
  (q) => q.equalTo('', 1),
  (q) => q.equalTo('a^ge', 1),
  (q) => q.prefixKey(''),
  (q) => q.prefixKey('a^'),
  (q) => q.setSuggestIndex('^'),
  (q) => q.prefixKey('a').deviceId('device-alice'),
  (q) => q.isNull('age').isNull('name'),
  (q) => q.and().isNull('age'),
  (q) => q.isNull('age').or(),
  (q) => q.isNull('age').and().or().isNull('name'),
  (q) => q.prefixKey('a').or().isNull('age'),
  (q) => q.prefixKey('a').and().limit(1, 0),
  (q) => q.prefixKey('a').prefixKey('b'),
  (q) => q.beginGroup().isNull('age'),
  (q) => q.isNull('age').endGroup(),
  (q) => q.beginGroup().endGroup(),
  (q) => q.limit(1, 0).orderByAsc('age'),
  (q) => q.limit(1, 0).prefixKey('a'),
  (q) => q.orderByAsc('age').isNull('age'),
  (q) => q.orderByAsc('on'),
  (q) => q.greaterThan('on', false),
  (q) => q.lessThan('on', true),
  (q) => q.inNumber('age', new Uint8Array(129)),
  (q) => q.equalTo('name', 'x'.repeat(512000)),
  (q) => chain(q, 257, (each) => each.isNull('age')),
])('is built, and rejected when read: %s', async (build) => {
  const [store, query] = [await people(), build(new kv.Query())]
  expect(await outcomeOf(() => store.getEntries(query))).toBe('rejects ""')
})

test.each([
  (q) => q.equalTo('a'),
  (q) => q.equalTo(1, 1),
  (q) => q.lessThan('a', null),
  (q) => q.like('a', 1),
  (q) => q.inNumber('a', ['1']),
  (q) => q.inString('a', []),
  (q) => q.limit(1),
  (q) => q.prefixKey(),
  (q) => q.deviceId(''),
  (q) => q.and(1),
  (q) => q.reset(1),
  (q) => q.getSqlLike(1),
])('throws at once: %s', async (build) => {
  expect(await outcomeOf(() => build(new kv.Query()))).toBe('throws 401')
})

test.each(['equalTo', 'notEqualTo', 'greaterThan', 'lessThan', 'greaterThanOrEqualTo', 'lessThanOrEqualTo'])(
  '%s accepts NaN, which no number and no text passes',
  async (method) => {
    const store = await people()
    for (const name of ['age', 'name'])
      expect(await store.getEntries(new kv.Query()[method](name, NaN))).toEqual([])
  },
)

test('without a schema, only prefix and limit work', async () => {
  const { store } = await open('alice')
  for (const key of ['a', 'k1', 'k2']) await store.put(key, '{"n":1}')
  expect(await store.getEntries(new kv.Query().prefixKey('k').limit(1, 1))).toMatchObject([{ key: 'k2' }])
  expect(await outcomeOf(() => store.getEntries(new kv.Query().orderByAsc('n')))).toBe('rejects ""')
})

test('getSqlLike gives tokens, and nothing when new, reset or too long', () => {
  const query = new kv.Query()
  expect(query.getSqlLike()).toBe('')
  expect(query.equalTo('a', 'x y').and()).toBe(query)
  expect([query.getSqlLike(), query.getSqlLike()]).toEqual(Array(2).fill('^EQUAL a x^^y ^AND'))
  expect(query.like('a', 'x'.repeat(5120)).getSqlLike()).toBe('')
  expect(query.reset().getSqlLike()).toBe('')
})
