import type { KeyValues } from '../../store/types.ts'
import { write } from './match-store.ts'

/** Attachments have a store of their own, so that one on its way holds up no tick. */
export const ATTACHMENT_STORE_NAME = 'match_attachments'

/** Returns its key. Each device keeps one attachment, so two that start a match at once do not clash. */
export function attach(store: KeyValues, deviceId: string, id: string, bytes: Uint8Array): string {
  const key = `${deviceId}/${id}`
  const earlier = store.entries(`${deviceId}/`)
  void write(store, (writes) => {
    for (const [earlierKey] of earlier) writes.delete(earlierKey)
    writes.put(key, bytes)
  })
  return key
}

export function readAttachment(store: KeyValues, key: string): Uint8Array | null {
  const bytes = store.get(key)
  return bytes instanceof Uint8Array ? bytes : null
}
