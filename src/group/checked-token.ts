import { concatBytes } from '@noble/hashes/utils.js'
import { derive } from '../net/keys.ts'
import { fromBase64Url, toBase64Url } from '../net/text.ts'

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
