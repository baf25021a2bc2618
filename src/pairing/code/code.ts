import { bytesToHex, randomBytes, utf8ToBytes } from '@noble/hashes/utils.js'
import * as v from 'valibot'
import { toBase64Url } from '../../base/codecs.ts'
import { derive, randomId } from '../../base/keys.ts'
import { GroupError } from '../../group/errors.ts'
import { Key, type Device } from '../rendezvous.ts'

// Six digits are no secret from the server, so they only bring two devices together. Those agree a key, people
// compare its check symbols, and the key then serves as an invite. The joiner commits to its half before it
// sees the inviter's, so nobody in the middle can search for keys whose symbols match.

export const LIFETIME_MS = 5 * 60_000
/** How long the two devices may take to finish once the inviter has confirmed. */
export const FINISH_MS = 60_000

const CODES = 1_000_000
const CHECK_SYMBOLS = 5

/** Five numbers from 0 to 15. They are equal on both devices unless somebody is in the middle. */
export type Check = readonly number[]

export const CodeMessage = v.variant('type', [
  v.object({ type: v.literal('knock'), commitment: v.pipe(v.string(), v.maxLength(64)) }),
  v.object({ type: v.literal('key'), publicKey: Key }),
  v.object({ type: v.literal('reveal'), publicKey: Key }),
  v.object({ type: v.picklist(['leave', 'refused', 'spent']) }),
])

export function createCode(): string {
  // With 48 bits, the remainder's bias is below one part in 10^8.
  return String(Number.parseInt(bytesToHex(randomBytes(6)), 16) % CODES).padStart(6, '0')
}

/** The six digits, whatever spaces and dashes were typed with them. Null for any other text. */
export function readCode(typed: string): string | null {
  const digits = typed.normalize('NFKC').replace(/[\s\p{Dash}\p{Format}.ー]/gu, '')
  return /^\d{6}$/.test(digits) ? digits : null
}

/** Where the holders of a code meet. Anyone may listen there, so a device comes without its id or name. */
export function rendezvousOf(code: string): { secret: Uint8Array; topic: string; device: Device } {
  const digits = readCode(code)
  if (!digits) throw new GroupError('CODE_MALFORMED', 'A code is six digits')
  const topic = `code:${digits}`
  return { secret: derive(utf8ToBytes(topic), 'code'), topic, device: { id: randomId(), name: '' } }
}

export function tooManyCodes(): GroupError {
  return new GroupError(
    'TOO_MANY_CODES',
    'The server has had too many typed codes from this network. Pair by token, or try again in ten minutes',
  )
}

export function commitTo(publicKey: string): string {
  return toBase64Url(derive(utf8ToBytes(publicKey), 'commitment'))
}

export function checkOf(key: Uint8Array): Check {
  return Array.from(derive(key, 'check symbols').subarray(0, CHECK_SYMBOLS), (byte) => byte % 16)
}
