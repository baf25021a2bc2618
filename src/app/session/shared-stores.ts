import type { SharedStore } from '../../group/internal.ts'

export const CHAT_STORE = 'chat'
export const NOTES_STORE = 'notes'

export function storeNamed(stores: readonly SharedStore[], name: string): SharedStore {
  const found = stores.find((shared) => shared.name === name)
  if (!found) throw new Error(`The store "${name}" is not open`)
  return found
}

/** A write that storage refuses still takes effect and is stored later, and a notice says so meanwhile. */
export function ignoreStorageFailure(write: Promise<void>): Promise<void> {
  return write.catch((error: unknown) => {
    if (!(error instanceof Error && 'code' in error && error.code === 'STORAGE_FAILED')) throw error
  })
}

/** A key starts with its author's id, so two devices never overwrite each other, however long they are apart. */
export function authoredKey(author: string, name: string): string {
  return `${author}/${name}`
}

export function splitKey(key: string): { readonly author: string; readonly name: string } {
  const slash = key.indexOf('/')
  return { author: key.slice(0, Math.max(slash, 0)), name: key.slice(slash + 1) }
}
