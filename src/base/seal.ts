import { xchacha20poly1305 } from '@noble/ciphers/chacha.js'
import { managedNonce } from '@noble/ciphers/utils.js'
import { utf8ToBytes } from '@noble/hashes/utils.js'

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
