import { openGroup, type Group, type GroupOptions, type Store } from '../../src/entries/index.ts'
import { internalOf } from '../../src/group/internal.ts'

export { joinByToken } from '../../src/entries/pairing.ts'

export let group: Group
export let store: Store

export async function join(options: GroupOptions): Promise<void> {
  group = await openGroup(options)
}

export async function openStore(): Promise<void> {
  store = await group.openStore('notes')
}

/** Resolves to "saved", or to the code with which the write was rejected. */
export function tryPut(key: string, value: string | Uint8Array): Promise<string> {
  return store.put(key, value).then(
    () => 'saved',
    (error: { code: string }) => error.code,
  )
}

export function startGeneration(): void {
  for (const { replica } of internalOf(group)!.sharedStores()) replica.startGeneration()
}

/** Random, so that no layer can compress it. */
export function noise(length: number): Uint8Array {
  return Uint8Array.from({ length }, () => Math.random() * 256)
}

/** Stands for the whole store, which is too large to pass to the test. */
export async function fingerprint(): Promise<{ keys: number; sha256: string }> {
  const entries = store.entries()
  const parts = entries.flatMap(([key, value]) => [
    key,
    value instanceof Uint8Array ? value.slice() : JSON.stringify(value),
  ])
  const digest = await crypto.subtle.digest('SHA-256', await new Blob(parts).arrayBuffer())
  return { keys: entries.length, sha256: new Uint8Array(digest).join() }
}
