import { sha256 } from '@noble/hashes/sha2.js'
import { encodeJson, toBase64Url } from '../../base/codecs.ts'
import type { KeyValues } from '../../store/types.ts'

export const CHAT_STORE = 'chat'
export const NOTES_STORE = 'notes'
/** In both stores, `alias/<id>` names the person who wrote under that id in a room that was restored from a backup. */
export const ALIAS = 'alias/'
/** The last that a `Date` can hold. */
export const LATEST_TIME = 8.64e15

/** A write that storage refuses still takes effect and is stored later, and a notice says so meanwhile. */
export function ignoreStorageFailure(write: Promise<void>): Promise<void> {
  return write.catch((error: unknown) => {
    if (!(error instanceof Error && 'code' in error && error.code === 'STORAGE_FAILED')) throw error
  })
}

/** Part of a key, so that no two devices or tabs ever write the same one, however long they are apart. */
export function uniqueId(): string {
  return toBase64Url(crypto.getRandomValues(new Uint8Array(6)))
}

/** An id that every device derives alike. */
export function digest(text: string): string {
  return toBase64Url(sha256(encodeJson(text)).subarray(0, 9))
}

/** Release 1's keys are `<author>/<name>`. Later ones start with a word that is too short for a device's id. */
export function splitOldKey(key: string): { readonly author: string; readonly name: string } | null {
  const [, author, name] = /^([\w-]{8,64})\/(.*)$/s.exec(key) ?? []
  return author === undefined || name === undefined ? null : { author, name }
}

export function personBehind(store: Pick<KeyValues, 'get'>, author: string): string {
  const alias = store.get(ALIAS + author)
  return typeof alias === 'string' ? alias : author
}
