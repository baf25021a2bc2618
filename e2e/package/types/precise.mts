// What the declarations must say exactly, and what they must refuse.
/* oxlint-disable typescript/ban-ts-comment, react/rules-of-hooks -- it is only compiled */
import { memoryStorage, openGroup, TandemError } from 'tandem-kv'
import type { ErrorCode, GroupStatus, Json, Member, StoreStatus, StoreStorage, Value } from 'tandem-kv'
import { useEntries, useValue } from 'tandem-kv/react'

type Same<A, B> = (<T>() => T extends A ? 1 : 2) extends <T>() => T extends B ? 1 : 2 ? true : false
/** Compiles only if the value has just that type, so neither `any` nor `never` passes. */
declare function is<Expected>(): <Got>(
  got: Got,
  ...same: Same<Got, Expected> extends true ? [] : [never]
) => void

interface Item {
  name: string
}
interface Shop {
  title: string
  tip: null
  photo: Uint8Array
  [item: `item/${string}`]: Item
  [tick: `ticked/${string}`]: boolean
  [more: `more/${string}/${string}`]: number
}
type Items = [`item/${string}`, Item][]

declare const text: string
declare const maybe: 'item/' | undefined
const storage: StoreStorage = memoryStorage()
const group = await openGroup({ secret: text, storage })
const shop = await group.openStore<Shop>('shop')
const untyped = await group.openStore('untyped')

// Prefixes.
is<Items>()(shop.entries('item/'))
is<Items>()(shop.entries('it'))
is<Items>()(shop.entries('item/a'))
is<Items>()(shop.entries(`item/${text}`))
is<[`more/${string}/${string}`, number][]>()(shop.entries(`more/${text}/`))
is<['title', string][]>()(shop.entries('title'))
is<['title' | 'tip' | `ticked/${string}`, string | null | boolean][]>()(shop.entries('ti'))
is<[never, never][]>()(shop.entries('titles'))
is<keyof Shop>()(shop.entries()[0][0])
is<keyof Shop>()(shop.entries('')[0][0])
is<keyof Shop>()(shop.entries(text)[0][0])
is<keyof Shop>()(shop.entries(maybe)[0][0])
is<string>()(untyped.entries('item/')[0][0])
is<keyof Shop>()(useEntries(shop, maybe)[0][0])
is<Item>()(useEntries(shop, 'item/')[0][1])
is<number>()(useEntries(text ? shop : undefined, `more/${text}/`)[0][1])

// Values that would fail at run time.
const bad = await group.openStore<{
  date: Date
  optional: { due?: Date | null }
  deep: { list: readonly { at: Date }[] }
  pair: [string, Date]
  either: string | Date
  map: Map<string, number>
  set: { tags: Set<string> }
  call: () => void
  method: { run(): void }
  instance: URL
  big: bigint
  tagged: { tag: symbol }
  nestedBytes: { photo: Uint8Array }
}>('bad')
const date = new Date()
// @ts-expect-error
await untyped.put('date', date)
// @ts-expect-error
await untyped.put('date', { date })
// @ts-expect-error
await bad.put('date', date)
// @ts-expect-error
await bad.putDefault('date', date)
// @ts-expect-error
await bad.transact((tx) => tx.put('date', date))
// @ts-expect-error
await bad.put('optional', { due: date })
await bad.put('optional', { due: null })
// @ts-expect-error
await bad.put('deep', { list: [{ at: date }] })
// @ts-expect-error
await bad.put('pair', [text, date])
// @ts-expect-error
await bad.put('either', date)
// @ts-expect-error
await bad.put('map', new Map<string, number>())
// @ts-expect-error
await bad.put('set', { tags: new Set<string>() })
// @ts-expect-error
await bad.put('call', () => {})
// @ts-expect-error
await bad.put('method', { run() {} })
// @ts-expect-error
await bad.put('instance', new URL(text))
// @ts-expect-error
await bad.put('big', 1n)
// @ts-expect-error
await bad.put('tagged', { tag: Symbol() })
// @ts-expect-error
await bad.put('nestedBytes', { photo: new Uint8Array() })
// @ts-expect-error
await (await group.openStore<Record<string, Date>>('dates')).put(text, date)
// @ts-expect-error
group.send('topic', date)

// The schema still rules the rest.
// @ts-expect-error
await shop.put('item/a', {})
// @ts-expect-error
await shop.put('item/a', { name: text, misspelt: 1 })
// @ts-expect-error
await shop.put('title', 7)

// Bytes.
const loose = untyped.get('photo')
const blobs = [
  new Blob([shop.get('photo')!, useValue(shop, 'photo')!]),
  new Blob([shop.entries('photo')[0][1], useEntries(shop, 'photo')[0][1]]),
  new Blob([shop.get('photo')!.subarray(1)]),
  loose instanceof Uint8Array && new Blob([loose]),
  untyped.entries().map(([, value]) => value instanceof Uint8Array && new Blob([value])),
]
await shop.transact((tx) => blobs.push(new Blob([tx.get('photo')!])))
group.onMessage('photo', (value) => value instanceof Uint8Array && new Blob([value]))

// Names.
export const json: Value = { list: [1, null] } satisfies Json
is<readonly Member[]>()(group.members())
is<GroupStatus>()(group.status())
is<StoreStatus>()(shop.status())

try {
  await shop.delivered()
} catch (error) {
  if (!(error instanceof TandemError)) throw error
  is<ErrorCode>()(error.code)
  switch (error.code) {
    case 'STORAGE_FAILED':
    case 'REMOVED':
    case 'CODE_REFUSED':
    case 'NO_PROVIDER':
    case 'BAD_GAME':
      break
    // @ts-expect-error
    case 'MADE_UP':
  }
}
