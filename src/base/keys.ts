import { hkdf } from '@noble/hashes/hkdf.js'
import { sha256 } from '@noble/hashes/sha2.js'
import { randomBytes, utf8ToBytes } from '@noble/hashes/utils.js'
import { toBase64Url } from './codecs.ts'

/** 32 bytes that reveal nothing of the secret, nor of what it gives for another purpose or salt. */
export function derive(secret: Uint8Array, purpose: string, salt?: Uint8Array): Uint8Array {
  return hkdf(sha256, secret, salt, utf8ToBytes(`tandem ${purpose}`), 32)
}

/** A short public name for a secret, such as its topic on the signalling server. */
export function deriveName(secret: Uint8Array, purpose: string): string {
  return toBase64Url(derive(secret, purpose).subarray(0, 15))
}

export function randomId(bytes = 9): string {
  return toBase64Url(randomBytes(bytes))
}
