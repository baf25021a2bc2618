import type { Device } from '../../pairing/invite/exchange.ts'
import { text } from '../text.ts'
import { words } from './words.ts'

/** The two devices of a pairing, by the ids that they have in its group. */
export interface People {
  readonly own: Device
  readonly partner: Device
}

export function nameOf(deviceId: string, { own, partner }: People): string {
  if (deviceId === own.id) return text.you
  return deviceId === partner.id ? partner.name : words.sheet.otherDevice
}

/** A key starts with its author's id, so two devices never overwrite each other, however long they are apart. */
export function authoredKey(author: string, name: string): string {
  return `${author}/${name}`
}

export function splitKey(key: string): { readonly author: string; readonly name: string } {
  const slash = key.indexOf('/')
  return { author: key.slice(0, Math.max(slash, 0)), name: key.slice(slash + 1) }
}
