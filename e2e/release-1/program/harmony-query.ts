// Schemas and queries of `tandem-kv/harmony`.
import assert from 'node:assert/strict'
import { distributedKVStore as kv } from 'tandem-kv/harmony'

const age: kv.FieldNode = new kv.FieldNode('age')
age.type = kv.ValueType.INTEGER
age.nullable = false
age.default = '18'
const town = new kv.FieldNode('town')
town.type = kv.ValueType.STRING
town.nullable = true
const schema: kv.Schema = new kv.Schema()
assert.deepEqual([schema.root.appendChild(age), schema.root.appendChild(town)], [true, true])
schema.indexes = ['$.age']
schema.mode = 1
schema.skip = 1

const manager = kv.createKVManager({ bundleName: 'com.example.people', context: {} })
const store = await manager.getKVStore('people', {
  securityLevel: kv.SecurityLevel.S1,
  kvStoreType: kv.KVStoreType.SINGLE_VERSION,
  schema,
})
// The first byte of each value is the one that `skip` passes over.
await store.put('ann', '#{"age":30,"town":"Leeds"}')
await store.put('bob', '#{"age":9,"town":"Lyon"}')
await store.put('cy', '#{}')
await assert.rejects(store.put('di', '#{"undeclared":1}'), { code: '' })
await assert.rejects(store.put('di', '#{"age":null}'), { code: '' })

const where = (): kv.Query => new kv.Query()
const QUERIES: [kv.Query, string][] = [
  [where().equalTo('$.age', 18), 'cy'],
  [where().notEqualTo('$.town', 'Leeds'), 'bob'],
  [where().greaterThan('$.age', 18), 'ann'],
  [where().lessThan('$.age', 18), 'bob'],
  [where().greaterThanOrEqualTo('$.age', 18), 'ann cy'],
  [where().lessThanOrEqualTo('$.age', 18), 'bob cy'],
  [where().isNull('$.town'), 'cy'],
  [where().isNotNull('$.town'), 'ann bob'],
  [where().like('$.town', 'le%'), 'ann'],
  [where().unlike('$.town', 'le%'), 'bob'],
  [where().inNumber('$.age', [9, 30]), 'ann bob'],
  [where().notInNumber('$.age', Int32Array.of(9, 30)), 'cy'],
  [where().inString('$.town', ['Lyon']), 'bob'],
  [where().notInString('$.town', ['Lyon']), 'ann'],
  [where().equalTo('$.age', 18).or().equalTo('$.age', 9).and().isNotNull('$.town'), 'bob cy'],
  [
    where().beginGroup().equalTo('$.age', 18).or().equalTo('$.age', 9).endGroup().and().isNotNull('$.town'),
    'bob',
  ],
  [where().orderByAsc('$.age'), 'bob cy ann'],
  [where().orderByDesc('$.age').limit(2, 1), 'cy bob'],
  [where().prefixKey('b'), 'bob'],
  [where().equalTo('$.age', 30).setSuggestIndex('$.age'), 'ann'],
  [where().equalTo('$.age', 30).reset(), 'ann bob cy'],
]
for (const [query, keys] of QUERIES) {
  const found = await store.getEntries(query)
  assert.equal(found.map(({ key }) => key).join(' '), keys, query.getSqlLike())
  assert.equal(await store.getResultSize(query), found.length)
  const rows = await store.getResultSet(query)
  assert.equal(rows.getCount(), found.length)
  await store.closeResultSet(rows)
}
assert.match(where().equalTo('$.age', 18).getSqlLike(), /EQUAL.*\$\.age 18/)

console.log('done')
