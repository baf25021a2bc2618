/**
 * A notice tells a group of a removal. It holds the next secret, wrapped for each device that stays, and is signed by
 * the remover and sealed by the secret that it ends.
 */
import { ed25519, x25519 } from '@noble/curves/ed25519.js'
import { concatBytes } from '@noble/hashes/utils.js'
import * as v from 'valibot'
import { encodeJson, parseJson, toBase64Url } from '../../base/codecs.ts'
import { agreementKeyOf, createKeyPair } from '../../base/key-pair.ts'
import { derive, deriveName } from '../../base/keys.ts'
import { seal, unseal } from '../../base/seal.ts'
import { DeviceId } from '../../net/greeting.ts'
import type { Memo } from '../../sync/delivery.ts'
import { nextSecret, type Secret } from '../secret.ts'
import { bytesOf, Card, MAX_MEMBERS, PublicKey } from './card.ts'

const SIGNATURE_BYTES = 64

const Notice = v.object({
  remover: DeviceId,
  /** Made for this notice alone. */
  agreementKey: PublicKey,
  members: v.pipe(
    v.array(v.object({ id: DeviceId, ...Card.entries, wrapped: v.string() })),
    v.maxLength(MAX_MEMBERS),
  ),
  /** The devices that were to stay, but whose keys the remover lacked. */
  missing: v.array(DeviceId),
})
export type Notice = v.InferOutput<typeof Notice>

/** One device's private keys for one group. */
export class DeviceKeys {
  readonly public: Omit<Card, 'name'>
  readonly #deviceId: string
  readonly #agreement: Uint8Array
  readonly #signing: Uint8Array

  /** The memo keeps the public keys. Working them out would be a large part of every open. */
  constructor(seed: Uint8Array, group: string, deviceId: string, memo?: Memo) {
    this.#deviceId = deviceId
    this.#agreement = derive(seed, `agreement key ${group} ${deviceId}`)
    this.#signing = derive(seed, `signing key ${group} ${deviceId}`)
    const of = deriveName(this.#signing, 'public keys')
    const kept = memo?.read()
    if (v.is(v.object({ of: v.literal(of), agreementKey: PublicKey, signingKey: PublicKey }), kept)) {
      this.public = { agreementKey: kept.agreementKey, signingKey: kept.signingKey }
      return
    }
    this.public = {
      agreementKey: toBase64Url(agreementKeyOf(this.#agreement)),
      signingKey: toBase64Url(ed25519.getPublicKey(this.#signing)),
    }
    memo?.write({ of, ...this.public })
  }

  /** `staying` includes this device, so that it can follow its own notice after a crash. */
  writeNotice(secret: Secret, staying: ReadonlyMap<string, Card>, keyless: readonly string[]): Uint8Array {
    const { key } = nextSecret(secret)
    const { secretKey, publicKey } = createKeyPair()
    const notice: Notice = {
      remover: this.#deviceId,
      agreementKey: toBase64Url(publicKey),
      members: [],
      missing: [...keyless],
    }
    for (const [id, card] of staying) {
      const wrapping = wrappingKey(secret, secretKey, card.agreementKey)
      if (wrapping) notice.members.push({ id, ...card, wrapped: toBase64Url(seal(wrapping, key, id)) })
      else notice.missing.push(id)
    }
    const body = encodeJson(notice)
    const signature = ed25519.sign(signed(secret, body), this.#signing)
    return seal(derive(secret.key, 'notice'), concatBytes(signature, body), secret.group)
  }

  /** Null if nothing was wrapped for this device. */
  unwrap(secret: Secret, { agreementKey, members }: Notice): Secret | null {
    const wrapped = members.find(({ id }) => id === this.#deviceId)?.wrapped
    const wrapping = wrappingKey(secret, this.#agreement, agreementKey)
    const key = wrapping && unseal(wrapping, bytesOf(wrapped ?? ''), this.#deviceId)
    return key?.length === secret.key.length ? nextSecret(secret, key) : null
  }
}

/** Null unless it is a notice for this secret, signed with the key that is pinned for its remover, if any is. */
export function readNotice(secret: Secret, text: string, pins: ReadonlyMap<string, Card>): Notice | null {
  const plain = unseal(derive(secret.key, 'notice'), bytesOf(text), secret.group)
  const body = plain?.subarray(SIGNATURE_BYTES)
  const notice = body && parseJson(Notice, body)
  if (!plain || !body || !notice) return null
  const remover = pins.get(notice.remover) ?? notice.members.find(({ id }) => id === notice.remover)
  const signature = plain.subarray(0, SIGNATURE_BYTES)
  return remover && ed25519.verify(signature, signed(secret, body), bytesOf(remover.signingKey))
    ? notice
    : null
}

/** Ties a signature to one secret, so that an old notice cannot be sealed again for a later one. */
function signed({ key }: Secret, body: Uint8Array): Uint8Array {
  return concatBytes(derive(key, 'signed notice'), body)
}

/** Null if theirs is one of the few keys that would make it predictable. */
function wrappingKey({ key }: Secret, ours: Uint8Array, theirs: string): Uint8Array | null {
  try {
    return derive(x25519.getSharedSecret(ours, bytesOf(theirs)), 'wrapping', key)
  } catch {
    return null
  }
}
