import { describe, expect, test } from 'vitest'
import { CheckedToken } from '../../group/secret.ts'
import type { CompactSdp } from '../../net/webrtc/compact-sdp.ts'
import { findOfflineCode, readOffer, readReply, writeOffer, writeReply } from './offline-code.ts'

const inviteOf = (byte: number): string => new CheckedToken('invite', 17).write(new Uint8Array(17).fill(byte))
const invite = inviteOf(1)
const ipv4 = { kind: 'ipv4', bytes: Uint8Array.of(192, 168, 43, 1), port: 65_535 } as const
const description: CompactSdp = {
  ufrag: 'a+/9',
  password: 'abcdefghijklmnopqrstuvwx',
  fingerprint: Uint8Array.from({ length: 32 }, (_, index) => index * 8),
  addresses: [
    ipv4,
    { kind: 'mdns', bytes: new Uint8Array(16).fill(0xab), port: 9 },
    { kind: 'ipv6', bytes: new Uint8Array(16).fill(0xfd), port: 50_000 },
  ],
}
const offer = writeOffer({ description, invite })
const reply = writeReply(description, invite)
const coded = (code: string): unknown => expect.objectContaining({ code })

describe('codes for pairing without a server', () => {
  test('carry the whole description, and only the offer carries the invite', () => {
    expect(readOffer(offer)).toEqual({ description, invite })
    expect(readReply(reply, invite)).toEqual(description)
    expect(reply.length).toBeLessThan(offer.length - invite.length)
  })

  test('survive text around them and broken lines', () => {
    const pasted = `Try this:\n${offer.slice(0, 70)}\r\n${offer.slice(70)} and tell me`
    expect(readOffer(findOfflineCode(pasted).value)).toEqual({ description, invite })
    expect(readOffer(pasted)).toEqual({ description, invite })
  })

  test('a code is known even when damaged, and nothing else passes for one', () => {
    expect([offer.slice(0, 40), reply, invite, '123456'].map(findOfflineCode)).toEqual([
      { kind: 'offer', value: offer.slice(0, 40) },
      { kind: 'reply', value: reply },
      null,
      null,
    ])
  })

  test('every cut and every changed character is noticed', () => {
    for (let index = 'tandem-offer-1-'.length; index < offer.length; index++) {
      expect(() => readOffer(offer.slice(0, index))).toThrow(coded('CODE_CUT_OFF'))
      const changed = offer.slice(0, index) + (offer[index] === '0' ? '1' : '0') + offer.slice(index + 1)
      expect(() => readOffer(changed)).toThrow(/garbled|cut off/)
    }
  })

  test.each([
    ['CODE_FOREIGN', () => readOffer('https://example.org/menu')],
    ['CODE_VERSION', () => readOffer(offer.replace('offer-1', 'offer-2'))],
    ['CODE_IS_REPLY', () => readOffer(reply)],
    ['CODE_IS_OFFER', () => readReply(offer, invite)],
    ['CODE_STALE', () => readReply(reply, inviteOf(2))],
  ])('the wrong code is refused with %s', (code, read) => {
    expect(read).toThrow(coded(code))
  })

  test.each([
    ['a line break in the ufrag', { description: { ...description, ufrag: 'abcd\r\na=x' }, invite }],
    ['a short password', { description: { ...description, password: 'short' }, invite }],
    ['a short fingerprint', { description: { ...description, fingerprint: new Uint8Array(20) }, invite }],
    [
      'seven addresses',
      { description: { ...description, addresses: Array.from({ length: 7 }, () => ipv4) }, invite },
    ],
    ['no real invite', { description, invite: 'x'.repeat(28) }],
  ])('a right checksum does not excuse %s', (_, flawed) => {
    expect(() => readOffer(writeOffer(flawed))).toThrow(coded('CODE_GARBLED'))
  })
})
