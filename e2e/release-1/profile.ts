// A browser profile as a file: all that one origin holds in localStorage and IndexedDB.
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { ROOT } from '../../scripts/paths.mjs'
import type { Device } from '../harness/device.ts'

export const SAMPLES = join(ROOT, 'e2e', 'release-1', 'samples')

/** What JSON cannot hold is tagged. Any other kind of key or value is refused, so that no dump is lossy. */
type Encoded = string | number | { base64: string }

interface ObjectStore {
  name: string
  /** The key generator's next number, which deleted rows have raised too. Null with no generator. */
  nextKey: number | null
  rows: [key: Encoded, value: Encoded][]
}

export interface Profile {
  localStorage: Record<string, string>
  databases: { name: string; version: number; stores: ObjectStore[] }[]
}

export function readProfile(name: string): Profile {
  return JSON.parse(readFileSync(join(SAMPLES, `${name}.json`), 'utf8')) as Profile
}

/** Leaves the app first, so that nothing writes meanwhile. */
export async function dumpProfile(device: Device, origin: string): Promise<Profile> {
  await device.open(`${origin}/healthz`)
  return device.page.evaluate(dump)
}

/** Fills a new device's storage, and leaves it on a page of the origin that is not the app. */
export async function restoreProfile(device: Device, origin: string, profile: Profile): Promise<void> {
  await device.open(`${origin}/healthz`)
  // A real profile stays with its origin. This one remembers the server that made it, so it is given the new one.
  const stored = JSON.stringify(profile.localStorage).replaceAll(/localhost:\d+/g, new URL(origin).host)
  await device.page.evaluate(restore, {
    ...profile,
    localStorage: JSON.parse(stored) as Profile['localStorage'],
  })
}

/** Runs in the page. */
async function dump(): Promise<Profile> {
  const resultOf = <T>(request: IDBRequest<T>): Promise<T> =>
    new Promise((resolve, reject) => {
      request.onsuccess = () => resolve(request.result)
      request.onerror = () => reject(request.error)
    })

  function encode(value: unknown): Encoded {
    if (typeof value === 'string' || (typeof value === 'number' && Number.isFinite(value))) return value
    if (!(value instanceof Uint8Array)) throw new Error(`Cannot dump ${JSON.stringify(value)}`)
    return { base64: btoa(Array.from(value, (byte) => String.fromCharCode(byte)).join('')) }
  }

  async function dumpStore(database: IDBDatabase, name: string): Promise<ObjectStore> {
    const store = database.transaction(name, 'readwrite').objectStore(name)
    if (store.keyPath !== null || store.indexNames.length > 0)
      throw new Error(`Cannot dump the key path or indexes of ${name}`)
    const [keys, values] = await Promise.all([resultOf(store.getAllKeys()), resultOf(store.getAll())])
    // A generator can be read only by using it. The abort turns it back.
    const nextKey = store.autoIncrement ? Number(await resultOf(store.add(0))) : null
    store.transaction.abort()
    return { name, nextKey, rows: keys.map((key, index) => [encode(key), encode(values[index])]) }
  }

  const databases: Profile['databases'] = []
  for (const name of (await indexedDB.databases()).map((listed) => listed.name!).sort()) {
    const database = await resultOf(indexedDB.open(name))
    const stores = await Promise.all(
      Array.from(database.objectStoreNames, (each) => dumpStore(database, each)),
    )
    databases.push({ name, version: database.version, stores })
    database.close()
  }
  const keys = Object.keys(localStorage).sort()
  return { localStorage: Object.fromEntries(keys.map((key) => [key, localStorage.getItem(key)!])), databases }
}

/** Runs in the page. */
async function restore(profile: Profile): Promise<void> {
  const decode = (value: Encoded): string | number | Uint8Array<ArrayBuffer> =>
    typeof value === 'object' ? Uint8Array.from(atob(value.base64), (byte) => byte.charCodeAt(0)) : value

  function createStore(database: IDBDatabase, { name, nextKey, rows }: ObjectStore): void {
    const store = database.createObjectStore(name, { autoIncrement: nextKey !== null })
    if (nextKey !== null && nextKey > 1) {
      // A generator can be set only by writing the key before its next.
      store.put(0, nextKey - 1)
      store.delete(nextKey - 1)
    }
    for (const [key, value] of rows) store.put(decode(value), decode(key))
  }

  for (const [key, value] of Object.entries(profile.localStorage)) localStorage.setItem(key, value)
  for (const { name, version, stores } of profile.databases) {
    await new Promise((resolve, reject) => {
      const request = indexedDB.open(name, version)
      request.onupgradeneeded = () => stores.forEach((store) => createStore(request.result, store))
      request.onsuccess = () => resolve(request.result.close())
      request.onerror = () => reject(request.error)
    })
  }
}
