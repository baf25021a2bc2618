import { expect, test } from 'vitest'
import { distributedKVStore as kv } from '../../entries/harmony.ts'
import { field, outcomeOf, schemaOf, SINGLE, networkPerTest } from '../testing/harmony-devices.ts'

const open = networkPerTest()
const { INTEGER, BOOLEAN } = kv.ValueType
const storeWith = async (...args) => (await open('alice', { ...SINGLE, schema: schemaOf(...args) })).store
const nested = (depth) => (depth === 1 ? field('a') : field('a', {}, nested(depth - 1)))

test('a new schema and a new field have the defaults of HarmonyOS', async () => {
  expect(new kv.Schema()).toMatchObject({ root: expect.any(kv.FieldNode), indexes: [], mode: 0, skip: 0 })
  expect([field('a').nullable, field('a').appendChild(field('b'))]).toEqual([false, true])
  expect(await outcomeOf(() => field(''))).toBe('throws 401')
  expect(await outcomeOf(() => field('a').appendChild({}))).toBe('throws 401')
})

test.each([
  [
    'succeeds',
    () => storeWith([nested(4), field('x'.repeat(64))], { indexes: ['$.a.a.a.a'], skip: 4194302 }),
  ],
  ['rejects ""', () => storeWith([])],
  ['rejects ""', () => storeWith([nested(5)])],
  ['rejects ""', () => storeWith([field('x'.repeat(65))])],
  ['rejects ""', () => storeWith([field('1a')])],
  ['rejects ""', () => storeWith([field('a', { type: 9 })])],
  ['rejects ""', () => storeWith([field('a', { type: INTEGER, default: 'many' })])],
  ['rejects ""', () => storeWith([field('a')], { indexes: ['$.b'] })],
  ['rejects ""', () => storeWith([field('a')], { indexes: Array(33).fill('$.a') })],
  ['rejects ""', () => storeWith([field('a')], { mode: 2 })],
  ['rejects ""', () => storeWith([field('a')], { skip: 4194303 })],
])('opening %s: %s', async (expected, call) => {
  expect(await outcomeOf(call)).toBe(expected)
})

test.each([
  ['{"n":1}', 0, true],
  ['{"n":1,"s":null}', 1, true],
  ['{"n":1,"extra":1}', 0, true],
  ['{"n":1,"extra":1}', 1, false],
  ['{"n":1.5}', 0, false],
  ['{"n":"1"}', 0, false],
  ['{"n":null}', 0, false],
  ['{}', 0, false],
  ['[]', 0, false],
  ['{', 0, false],
  [7, 0, false],
])('%s in mode %i is accepted: %s', async (value, mode, accepted) => {
  const store = await storeWith([field('n', { type: INTEGER }), field('s', { nullable: true })], { mode })
  expect(await outcomeOf(() => store.put('k', value))).toBe(accepted ? 'succeeds' : 'rejects ""')
  expect(await store.getResultSize(new kv.Query())).toBe(Number(accepted))
})

test.each([
  ['{}', '{"n":7,"in":{"on":true}}'],
  ['{"in":{ },"id":12345678901234567890}', '{"in":{ "on":true},"id":12345678901234567890,"n":7}'],
  [
    '{"n":7,"x":["in",{}],"y":"\\"}","in":{"z":{}}}',
    '{"n":7,"x":["in",{}],"y":"\\"}","in":{"z":{},"on":true}}',
  ],
])('%s takes its defaults and is otherwise kept as written', async (written, stored) => {
  const inner = field('in', {}, field('on', { type: BOOLEAN, default: 'true' }))
  const store = await storeWith([field('n', { type: INTEGER, default: '7' }), inner])
  await store.put('k', written)
  expect(await store.get('k')).toBe(stored)
  expect(await store.getResultSize(new kv.Query().equalTo('n', 7).and().equalTo('in.on', true))).toBe(1)
})

test('skip counts bytes, and a field may be named like a member of Object', async () => {
  const store = await storeWith([field('constructor', { default: 'x' })], { skip: 3 })
  await store.put('k', 'é:{}')
  expect(await store.get('k')).toBe('é:{"constructor":"x"}')
  expect(await store.getResultSize(new kv.Query().equalTo('constructor', 'x'))).toBe(1)
})
