import { xchacha20poly1305 } from '@noble/ciphers/chacha.js'
import { managedNonce } from '@noble/ciphers/utils.js'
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

/** Encrypts under a random nonce. Only the same key and `context` open it. */
export function seal(key: Uint8Array, plain: Uint8Array, context: string): Uint8Array {
  return managedNonce(xchacha20poly1305)(key, utf8ToBytes(context)).encrypt(plain)
}

/** Null unless `sealed` is exactly what `seal` gave. */
export function unseal(key: Uint8Array, sealed: Uint8Array, context: string): Uint8Array | null {
  try {
    return managedNonce(xchacha20poly1305)(key, utf8ToBytes(context)).decrypt(sealed)
  } catch {
    return null
  }
}

export function randomId(bytes = 9): string {
  return toBase64Url(randomBytes(bytes))
}
