import type { SharedStore } from '../../group/internal.ts'
import type { Device } from '../../pairing/invite/exchange.ts'
import { words as uiWords } from '../ui/words.ts'

export const CHAT_STORE = 'chat'
export const NOTES_STORE = 'notes'
export const REACTIONS_STORE = 'reactions'

/** What two devices share besides their match. */
export const PARTNER_STORES = [REACTIONS_STORE, CHAT_STORE, NOTES_STORE]
export const STRANGER_STORES = [REACTIONS_STORE]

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

/** The two devices of a pairing, by the ids that they have in its group. */
export interface People {
  readonly own: Device
  readonly partner: Device
}

export function nameOf(deviceId: string, { own, partner }: People): string {
  if (deviceId === own.id) return uiWords.you
  return deviceId === partner.id ? partner.name : uiWords.otherDevice
}

/** A key starts with its author's id, so two devices never overwrite each other, however long they are apart. */
export function authoredKey(author: string, name: string): string {
  return `${author}/${name}`
}

export function splitKey(key: string): { readonly author: string; readonly name: string } {
  const slash = key.indexOf('/')
  return { author: key.slice(0, Math.max(slash, 0)), name: key.slice(slash + 1) }
}
