import type { Cancel } from '../../base/clock.ts'
import { toBase64Url } from '../../base/codecs.ts'
import type { Channel } from '../../net/link/channel.ts'
import { offerInvite, type OfferOptions } from '../invite/exchange.ts'
import { deriveInvite } from '../invite/token.ts'
import { KeyAgreement, meet, send } from '../rendezvous.ts'
import { checkOf, CodeMessage, commitTo, FINISH_MS, LIFETIME_MS, rendezvousOf, type Check } from './code.ts'

const MAX_FAILURES = 3
/** A joiner knocks every second. One that falls silent must not keep the next one waiting. */
const SILENCE_MS = 15_000

export interface CodeRequest {
  readonly check: Check
  /** Pairs with the device that asks. Call it only once a person has seen the same symbols there. */
  confirm(): void
  refuse(): void
}

export interface OfferCodeOptions extends Omit<OfferOptions, 'invite' | 'link' | 'spent'> {
  /** A fresh result of `createCode`. */
  readonly code: string
  /** A device asks to pair, or, with null, asks no longer. */
  readonly onRequest: (request: CodeRequest | null) => void
  /** The code works no more: its time is over, too many attempts have failed, or the server will not take it. */
  readonly onEnd?: (cause: 'expired' | 'burnt' | 'too-many-codes') => void
}

interface Attempt {
  readonly joinerId: string
  readonly commitment: string
  readonly keys: KeyAgreement
  channel: Channel
  shown: boolean
  stopWaiting?: Cancel
}

/** Offers a code for five minutes, to one device at a time. */
export function offerCode(options: OfferCodeOptions): { close(): void } {
  const refused = new Set<string>()
  let open = true
  let current: Attempt | null = null
  let confirmed: { readonly joinerId: string; close(): void } | null = null

  /** False if the attempt was over already. */
  function finish(attempt: Attempt): boolean {
    if (attempt !== current) return false
    current = null
    attempt.stopWaiting?.()
    return true
  }

  /** Leaving counts too, or somebody in the middle could try keys until the symbols match. */
  function fail(attempt: Attempt): void {
    if (!finish(attempt)) return
    refused.add(attempt.joinerId)
    send(attempt.channel, { type: 'refused' })
    const burnt = open && refused.size >= MAX_FAILURES
    if (burnt) open = false
    if (attempt.shown) options.onRequest(null)
    if (burnt) options.onEnd?.('burnt')
  }

  function confirm(attempt: Attempt, key: Uint8Array): void {
    if (!finish(attempt)) return
    open = false
    const stopWaiting = rendezvous.clock.after(FINISH_MS, () => options.onEnd?.('expired'))
    const offer = offerInvite({
      ...options,
      invite: deriveInvite(key),
      onPaired(pairing) {
        stopWaiting()
        options.onPaired(pairing)
      },
    })
    confirmed = {
      joinerId: attempt.joinerId,
      close() {
        stopWaiting()
        offer.close()
      },
    }
    rendezvous.mesh.setUrgent(false)
  }

  function knock(joinerId: string, commitment: string, channel: Channel): void {
    if (joinerId === confirmed?.joinerId) return
    if (refused.has(joinerId)) return send(channel, { type: 'refused' })
    if (!open) return send(channel, { type: 'spent' })
    const attempt = (current ??= { joinerId, commitment, channel, keys: new KeyAgreement(), shown: false })
    if (attempt.joinerId !== joinerId) return
    attempt.channel = channel
    send(channel, { type: 'key', publicKey: attempt.keys.publicKey })
    if (attempt.stopWaiting && !attempt.shown) return
    attempt.stopWaiting?.()
    attempt.stopWaiting = rendezvous.clock.after(SILENCE_MS, () => fail(attempt))
  }

  function reveal(attempt: Attempt, publicKey: Uint8Array): void {
    if (attempt.shown) return
    const key = commitTo(toBase64Url(publicKey)) === attempt.commitment && attempt.keys.agree(publicKey)
    if (!key) return fail(attempt)
    attempt.shown = true
    options.onRequest({
      check: checkOf(key),
      confirm: () => confirm(attempt, key),
      refuse: () => fail(attempt),
    })
  }

  const rendezvous = meet(options, {
    ...rendezvousOf(options.code),
    schema: CodeMessage,
    onObstacle: (obstacle) => confirmed ?? options.onObstacle?.(obstacle),
    onTooManyCodes: () => end('too-many-codes'),
    onMessage: (message, from, channel) => {
      if (message.type === 'knock') return knock(from.id, message.commitment, channel)
      if (current?.joinerId !== from.id) return
      if (message.type === 'reveal') reveal(current, message.publicKey)
      else if (message.type === 'leave') fail(current)
    },
  })

  rendezvous.mesh.setUrgent(true)
  const cancelExpiry = rendezvous.clock.after(LIFETIME_MS, () => end('expired'))

  function end(cause: 'expired' | 'too-many-codes'): void {
    const wasOpen = open
    open = false
    if (current) fail(current)
    cancelExpiry()
    rendezvous.close()
    if (wasOpen) options.onEnd?.(cause)
  }

  function close(): void {
    open = false
    if (current) fail(current)
    confirmed?.close()
    cancelExpiry()
    rendezvous.close()
  }

  return { close }
}
