// Measures stores in Node, on fake-indexeddb.
import 'fake-indexeddb/auto'
import { setImmediate as settle } from 'node:timers/promises'
import { setFlagsFromString } from 'node:v8'
import { runInNewContext } from 'node:vm'
import { systemClock } from '../../src/base/clock.ts'
import { indexedDbStorage } from '../../src/store/storage/indexeddb.ts'
import { openReplica, type TestReplica } from '../../src/testing/replicas.ts'

const KEYS_PER_TRANSACTION = 1000

export interface Cost {
  readonly cpuMs: number
  readonly megabytes: number
}

setFlagsFromString('--expose-gc')
const collectGarbage = runInNewContext('gc') as () => void

/** Closed stores stay referenced by timers and transactions for a moment. */
async function heldBytes(): Promise<number> {
  for (let pass = 0; pass < 2; pass++) {
    await settle()
    collectGarbage()
  }
  const { heapUsed, arrayBuffers } = process.memoryUsage()
  return heapUsed + arrayBuffers
}

/** The CPU time of all threads, and the memory that the result holds. */
export async function costOf<Result>(obtain: () => Promise<Result>): Promise<[Cost, Result]> {
  const before = await heldBytes()
  const start = process.cpuUsage()
  const result = await obtain()
  const { user, system } = process.cpuUsage(start)
  return [{ cpuMs: (user + system) / 1000, megabytes: ((await heldBytes()) - before) / 1e6 }, result]
}

export function openStored(name: string): Promise<TestReplica> {
  return openReplica({ name, now: Date.now, storage: indexedDbStorage(systemClock) })
}

export function notes(count: number): [string, { text: string; done: boolean }][] {
  return Array.from({ length: count }, (_, at) => [
    `note:${String(at).padStart(6, '0')}`,
    { text: 'A short note', done: false },
  ])
}

export async function fill(name: string, keys: number): Promise<void> {
  const [store, all] = [await openStored(name), notes(keys)]
  for (let first = 0; first < keys; first += KEYS_PER_TRANSACTION) {
    await store.transact((transaction) => {
      for (const [key, note] of all.slice(first, first + KEYS_PER_TRANSACTION)) transaction.put(key, note)
    })
  }
  await store.close()
}
