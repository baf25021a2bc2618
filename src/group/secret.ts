import { concatBytes, randomBytes } from '@noble/hashes/utils.js'
import { fromBase64Url, toBase64Url } from '../base/codecs.ts'
import { derive } from '../base/keys.ts'
import { GroupError } from './errors.ts'

const CHECK_BYTES = 4

/** Random bytes as text with a checksum, so that a damaged copy or a made-up password is told from the real one. */
export class CheckedToken {
  readonly length: number
  readonly #kind: string
  readonly #bytes: number

  constructor(kind: string, bytes: number) {
    this.#kind = kind
    this.#bytes = bytes
    this.length = Math.ceil(((bytes + CHECK_BYTES) * 4) / 3)
  }

  write(bytes: Uint8Array): string {
    return toBase64Url(concatBytes(bytes, derive(bytes, `${this.#kind} check`).subarray(0, CHECK_BYTES)))
  }

  /** Null unless `text` is exactly what `write` gives. */
  read(text: unknown): Uint8Array | null {
    if (typeof text !== 'string' || text.length !== this.length) return null
    const bytes = fromBase64Url(text)?.slice(0, this.#bytes)
    return bytes && this.write(bytes) === text ? bytes : null
  }
}

const SECRET_BYTES = 32

export const secretToken = new CheckedToken('secret', SECRET_BYTES)

/** A new group's secret. Whoever holds it is a member. */
export function createSecret(): string {
  return secretToken.write(randomBytes(SECRET_BYTES))
}

export function readSecret(secret: unknown): Uint8Array {
  const bytes = secretToken.read(secret)
  if (!bytes)
    throw new GroupError('BAD_SECRET', 'The secret must be a whole, unchanged result of createSecret()')
  return bytes
}
