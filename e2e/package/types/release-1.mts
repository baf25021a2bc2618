// All of this compiles against release 1, so none of it may be changed to make a later release pass.
/* oxlint-disable typescript/no-explicit-any, react/rules-of-hooks -- it is only compiled */
import { memoryStorage, openGroup } from 'tandem-kv'
import type { Group, GroupOptions, Store, Transaction, Value } from 'tandem-kv'
import { useEntries, useValue } from 'tandem-kv/react'

interface Note {
  text: string
  tags: readonly string[]
  at: [x: number, y: number]
  due?: number
  replies?: Note[]
}
type List = [head: number, tail: List | null]
declare const brand: unique symbol

interface Schema {
  title: string
  id: string & { [brand]: true }
  photo: Uint8Array
  file: Buffer
  note: Note
  list: List
  path: [...string[], number]
  shape: { kind: 'dot' } | { kind: 'line'; length: number }
  wrapped: { value: Value; loose: unknown; free: any; some: object }
  loose: unknown
  free: any
  nickname?: string
  either: string | Date
  neverWritten: Date
  [item: `item/${string}`]: number
}
type Key<S> = keyof S & string

declare const group: Group
declare const note: Note
declare const list: List
declare const id: Schema['id']
declare const bytes: Uint8Array
declare const value: Value
declare const text: string
declare const key: Key<Schema>
const store: Store<Schema> = await group.openStore<Schema>('typed')
const untyped: Store = await group.openStore('untyped')

// Values.
await store.put('note', note)
await store.put('note', { text, tags: ['a'] as const, at: [1, 2], replies: [{ text, tags: [], at: [3, 4] }] })
await store.put('list', list)
await store.put('path', ['a', 'b', 1])
await store.put('id', id)
await store.put('shape', { kind: 'line', length: 2 })
await store.put('wrapped', { value, loose: note, free: note, some: note })
await store.put('loose', note as unknown)
await store.put('free', note)
await store.put('nickname', text)
await store.put('either', text)
await store.put('photo', bytes)
await store.put('photo', Buffer.from(text))
await store.put('file', Buffer.from(text))
await untyped.put(text, value)
await untyped.put(text, new Uint8Array(new SharedArrayBuffer(1)))
await untyped.put(text, { nested: [1, { deep: null }] })
await (await group.openStore<any>('any')).put(text, note)
await (await group.openStore<Record<string, unknown>>('unknown')).put(text, note)
await (await group.openStore<Record<string, Note>>('notes')).put(text, note)

// Explicit type arguments, and results kept in the types that they had.
await store.put<'title'>('title', text)
export const title: string | undefined =
  store.get<'title'>('title') ?? useValue<Schema, 'title'>(store, 'title')
export const photo: Uint8Array | undefined = store.get('photo')
export const file: Buffer | undefined = store.get('file')
export const titles: (string | undefined)[] = (['title'] as const).map(store.get)
type Pair<S> = [Key<S>, S[Key<S>]]
export const pairs: Pair<Schema>[][] = [store.entries(), store.entries('item/'), store.entries(undefined)]
export const listed: ReturnType<Store<Schema>['entries']> = pairs.flat()
export const shown: readonly Readonly<Pair<Schema>>[] = useEntries<Schema>(store, 'item/')
export const map: Map<string, Value> = new Map(untyped.entries('item/'))
export const loosened: Store<any> = store
export const lookups = [store.get(key), untyped.get(text), untyped.entries(text).length]

// What was read gives its type to a variable, which then takes any value.
export let latest = untyped.get(text)
latest = value
export let picture = store.get('photo')
picture = bytes
new Map(untyped.entries()).set(text, value)
export const groups: unknown[] = [['a/', 'b/'].map(untyped.entries), store.entries.call(store, 'item/')]

// An object with a brand.
type Checked = Note & { readonly brand: unique symbol }
await (await group.openStore<{ note: Checked }>('checked')).put('note', note as Checked)

// Generic helpers.
export const open = <S,>(name: string): Promise<Store<S>> => group.openStore<S>(name)

export function save<S, K extends Key<S>>(to: Store<S>, name: K, next: S[K]): Promise<void> {
  return to.put(name, next)
}

export function update<S, K extends Key<S>>(to: Store<S>, name: K, change: (old?: S[K]) => S[K]) {
  return to.transact((tx: Transaction<S>) => tx.put(name, change(tx.get(name))))
}

export function readOr<S, K extends Key<S>>(from: Store<S>, name: K, fallback: S[K]): S[K] {
  let found = from.get(name)
  found ??= fallback
  return useValue(from, name) ?? found
}

export function read<S, K extends Key<S>>(from: Store<S>, name: K): S[K] | undefined {
  return from.get(name)
}

export function countUp<S extends { count: number; note: Note }>(to: Store<S>, next: S['count']): number {
  void to.put('count', next)
  return (to.get('count') ?? 0) + (to.get('note')?.text.length ?? 0)
}

export function copy<S extends object>(from: Store<S>, to: Store<S>, prefix?: string): Pair<S>[] {
  for (const [name, kept] of from.entries('item/')) void to.put(name, kept)
  for (const [name, kept] of useEntries(from, 'item/')) void to.put(name, kept)
  return from.entries(prefix)
}

export function saveKnown<K extends Key<Schema>>(name: K, next: Schema[K]): Schema[K] | undefined {
  void store.put(name, next)
  return store.get(name)
}

export class Collection<Item extends { id: string }> {
  declare items: Store<Record<string, Item>>
  declare boxes: Store<{ last: { item: Item; at: number }; all: Item[]; draft: Partial<Item> }>

  async add(item: Item): Promise<Item[]> {
    await this.items.put(item.id, item)
    await this.boxes.put('last', { item, at: 1 })
    await this.boxes.put('all', [...(this.boxes.get('all') ?? []), item])
    await this.boxes.put('draft', item)
    return this.items.entries('item/').map(([, each]) => each)
  }

  async load(name: string): Promise<Item | undefined> {
    return this.items.get(name)
  }

  idAt(name: string): string | undefined {
    return this.items.get(name)?.id
  }
}

export const saveValue = <V extends Value>(to: Store<Record<string, V>>, next: V) => to.put('key', next)

// The program's own stores, which the hooks take.
type Methods = 'get' | 'entries' | 'put' | 'delete' | 'transact' | 'subscribe'

export class MapStore<S> implements Pick<Store<S>, Methods> {
  declare get: <K extends Key<S>>(key: K) => S[K] | undefined
  declare entries: (prefix?: string) => Pair<S>[]
  declare put: <K extends Key<S>>(key: K, value: S[K]) => Promise<void>
  declare delete: (key: Key<S>) => Promise<void>
  declare transact: (write: (transaction: Transaction<S>) => void) => Promise<void>
  declare subscribe: Store['subscribe']
}
export const own: Pick<Store<Schema>, Methods> = new MapStore<Schema>()
export const ownTitle: string | undefined = useValue<Schema, 'title'>(new MapStore<Schema>(), 'title')
export const ownCount: number = useEntries<Schema>(new MapStore<Schema>()).length
export const borrowed = <S,>(from: Store<S>): MapStore<S> => from

const kept = new Map<string, Value>()
export const draft: Transaction<Record<string, Value>> = {
  get: (name) => kept.get(name),
  put: (name, next) => void kept.set(name, next),
  delete: (name) => void kept.delete(name),
}
export const fake: Store = {
  ...untyped,
  get: (name) => kept.get(name),
  entries: (prefix = '') => [...kept].filter(([name]) => name.startsWith(prefix)),
  put: async (name, next) => void kept.set(name, next),
}
export const onObject = <S,>(data: S): Transaction<S> => ({
  get: (name) => data[name],
  put: (name, next) => void (data[name] = next),
  delete: (name) => delete data[name],
})
export const logged = <S,>(inner: Store<S>): Store<S> => ({
  ...inner,
  get: (name) => inner.get(name),
  entries: (prefix) => inner.entries(prefix),
  put: (name, next) => inner.put(name, next),
})

// A storage of the program's own, around a built-in one.
type Storage = NonNullable<GroupOptions['storage']>
const inner = memoryStorage()
const storage: Storage = {
  deviceId: () => inner.deviceId(),
  erase: (name) => inner.erase(name),
  async open(name) {
    const { stored, log } = await inner.open(name)
    return { stored, log: { append: (updates) => log.append(updates), close: (): void => log.close() } }
  },
}
await openGroup({ secret: text, storage })

// A library's declarations must be able to name what is inferred.
export const inferred = <S, K extends Key<S>>(from: Store<S>, name: K) => from.get(name)
export const { put } = store
export const listing = <P extends string>(prefix: P) => store.entries(prefix).length
export const itemsOf = <T,>(from: Store<Record<string, T>>) => from.entries('item/')
export const itemOf = <T,>(from: Store<{ item: T }>) => from.get('item')
