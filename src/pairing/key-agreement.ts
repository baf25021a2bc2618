import { x25519 } from '@noble/curves/ed25519.js'
import { concatBytes } from '@noble/hashes/utils.js'
import { toBase64Url } from '../base/codecs.ts'
import { derive } from '../base/keys.ts'

/** One end of an X25519 exchange. */
export class KeyAgreement {
  readonly #keys = x25519.keygen()
  readonly publicKey = toBase64Url(this.#keys.publicKey)

  /** The key that both ends arrive at. Null if theirs is one of the few that would make it predictable. */
  agree(theirs: Uint8Array): Uint8Array | null {
    const ours = this.#keys.publicKey
    const both = this.publicKey < toBase64Url(theirs) ? concatBytes(ours, theirs) : concatBytes(theirs, ours)
    try {
      return derive(x25519.getSharedSecret(this.#keys.secretKey, theirs), 'agreement', both)
    } catch {
      return null
    }
  }
}
