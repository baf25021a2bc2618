import { xchacha20poly1305 } from '@noble/ciphers/chacha.js'
import { bytesToHex, concatBytes, randomBytes } from '@noble/hashes/utils.js'
import * as decoding from 'lib0/decoding'
import * as encoding from 'lib0/encoding'
import { derive } from '../../base/keys.ts'
import { ENDPOINT_BYTES, Link } from './link.ts'

const HELLO_BYTES = ENDPOINT_BYTES + 16

/** A counter of up to 8 bytes and the authentication tag. */
export const SEAL_OVERHEAD_BYTES = 8 + 16

export interface Credentials {
  readonly secret: Uint8Array
  /** Random, and new each time a device opens the group. */
  readonly endpoint: Uint8Array
  /** The first sealed frame. Opening it proves that the other end holds the secret. */
  readonly greeting: Uint8Array
}

function nonceFor(counter: number): Uint8Array {
  const nonce = new Uint8Array(24)
  new DataView(nonce.buffer).setBigUint64(16, BigInt(counter))
  return nonce
}

/**
 * Encrypts and authenticates another link.
 *
 * Each end first sends, in the clear, its endpoint id and a fresh nonce. Both hellos, sender's first, salt the
 * key of each direction, so no frame is valid on another link or when reflected. Frames are numbered: a
 * repeated or forged one is dropped, and a gap closes the link, so the listener always sees an unbroken prefix.
 */
export class SealedLink extends Link {
  readonly #inner: Link
  readonly #credentials: Credentials
  readonly #hello: Uint8Array
  #keys: { readonly sending: Uint8Array; readonly receiving: Uint8Array } | null = null
  #sent = 0
  #received = 0
  /** In hexadecimal. Trustworthy once a frame has arrived. */
  remoteEndpoint = ''

  constructor(inner: Link, credentials: Credentials) {
    super()
    this.#inner = inner
    this.#credentials = credentials
    this.#hello = concatBytes(credentials.endpoint, randomBytes(HELLO_BYTES - ENDPOINT_BYTES))
    inner.send(this.#hello)
    inner.listen({
      frame: (bytes) => (this.#keys ? this.#open(bytes, this.#keys.receiving) : this.#agreeKeys(bytes)),
      closed: () => this.close(),
    })
  }

  protected transmit(bytes: Uint8Array, bulk: boolean): void {
    if (!this.#keys) throw new Error('Nothing may be sent before the greeting has arrived')
    const counter = this.#sent++
    const frame = encoding.createEncoder()
    encoding.writeVarUint(frame, counter)
    encoding.writeUint8Array(frame, xchacha20poly1305(this.#keys.sending, nonceFor(counter)).encrypt(bytes))
    this.#inner.send(encoding.toUint8Array(frame), bulk)
  }

  protected release(): void {
    this.#inner.close()
  }

  #agreeKeys(theirHello: Uint8Array): void {
    const { secret, endpoint, greeting } = this.#credentials
    const remoteEndpoint = bytesToHex(theirHello.subarray(0, ENDPOINT_BYTES))
    if (theirHello.length !== HELLO_BYTES || remoteEndpoint === bytesToHex(endpoint)) return
    this.remoteEndpoint = remoteEndpoint
    this.#keys = {
      sending: derive(secret, 'link', concatBytes(this.#hello, theirHello)),
      receiving: derive(secret, 'link', concatBytes(theirHello, this.#hello)),
    }
    this.send(greeting)
  }

  #open(bytes: Uint8Array, key: Uint8Array): void {
    let counter: number
    let plain: Uint8Array
    try {
      const frame = decoding.createDecoder(bytes)
      counter = decoding.readVarUint(frame)
      if (counter < this.#received) return
      plain = xchacha20poly1305(key, nonceFor(counter)).decrypt(decoding.readTailAsUint8Array(frame))
    } catch {
      return
    }
    if (counter > this.#received++) this.close()
    else this.receive(plain)
  }
}
