import { x25519 } from '@noble/curves/ed25519.js'

/** `getPublicKey` first builds a table, which takes a phone longer than the few keys that a page ever needs. */
export function agreementKeyOf(secretKey: Uint8Array): Uint8Array {
  return x25519.scalarMult(secretKey, x25519.GuBytes)
}

/** For X25519. */
export function createKeyPair(): { readonly secretKey: Uint8Array; readonly publicKey: Uint8Array } {
  const secretKey = x25519.utils.randomSecretKey()
  return { secretKey, publicKey: agreementKeyOf(secretKey) }
}
