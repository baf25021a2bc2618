import { concatBytes, randomBytes } from '@noble/hashes/utils.js'
import { fromBase64Url, toBase64Url } from '../base/codecs.ts'
import { derive, deriveName } from '../base/keys.ts'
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

const KEY_BYTES = 32
const GROUP_ID_BYTES = 15
const EPOCH_BYTES = 4

/** A group gets a new secret at each removal. Its id lasts, and names its storage. */
export interface Secret {
  readonly key: Uint8Array
  readonly group: string
  /** How many removals came before it. */
  readonly epoch: number
}

export const secretToken = new CheckedToken('secret', KEY_BYTES)
/** The key, then the group's id and the epoch, which only a first secret implies. */
const laterToken = new CheckedToken('later secret', KEY_BYTES + GROUP_ID_BYTES + EPOCH_BYTES)

/** A new group's secret. Whoever holds it is a member. */
export function createSecret(): string {
  return secretToken.write(randomBytes(KEY_BYTES))
}

export function nextSecret({ group, epoch }: Secret, key: Uint8Array = randomBytes(KEY_BYTES)): Secret {
  return { key, group, epoch: epoch + 1 }
}

/** Null unless it is a secret. */
export function secretBytes(text: unknown): Uint8Array | null {
  return secretToken.read(text) ?? laterToken.read(text)
}

export function secretText(bytes: Uint8Array): string {
  return (bytes.length === KEY_BYTES ? secretToken : laterToken).write(bytes)
}

export function parseSecret(text: unknown): Secret | null {
  const bytes = secretBytes(text)
  if (!bytes) return null
  const key = bytes.slice(0, KEY_BYTES)
  if (bytes.length === KEY_BYTES) return { key, group: deriveName(key, 'storage'), epoch: 0 }
  const epoch = new DataView(Uint8Array.from(bytes.subarray(-EPOCH_BYTES)).buffer).getUint32(0)
  return epoch > 0 ? { key, group: toBase64Url(bytes.subarray(KEY_BYTES, -EPOCH_BYTES)), epoch } : null
}

export function readSecret(text: unknown): Secret {
  const secret = parseSecret(text)
  if (secret) return secret
  throw new GroupError(
    'BAD_SECRET',
    'The secret must be a whole, unchanged result of createSecret() or group.secret()',
  )
}

export function writeSecret({ key, group, epoch }: Secret): string {
  if (epoch === 0) return secretText(key)
  const count = new DataView(new ArrayBuffer(EPOCH_BYTES))
  count.setUint32(0, epoch)
  return secretText(concatBytes(key, fromBase64Url(group) ?? new Uint8Array(), new Uint8Array(count.buffer)))
}
