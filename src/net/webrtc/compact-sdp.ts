import { bytesToHex, hexToBytes } from '@noble/hashes/utils.js'
import ipaddr from 'ipaddr.js'

/** All that one device must know of another to reach it over WebRTC. The rest of a session description is constant. */
export interface CompactSdp {
  readonly ufrag: string
  readonly password: string
  /** SHA-256 of the device's certificate. */
  readonly fingerprint: Uint8Array
  /** The most promising first. May be empty: one side's addresses are enough. */
  readonly addresses: readonly Address[]
}

export interface Address {
  readonly kind: (typeof ADDRESS_KINDS)[number]
  /** For `mdns`, the UUID of the name behind which a browser hides its address. */
  readonly bytes: Uint8Array
  readonly port: number
}

/** Codes hold an index into this list. */
export const ADDRESS_KINDS = ['ipv4', 'mdns', 'ipv6'] as const
/** Each one makes the QR code denser. */
export const MAX_ADDRESSES = 6
export const FINGERPRINT_BYTES = 32

const HOST_CANDIDATE = /^a=candidate:\S+ 1 udp \d+ (\S+) (\d+) typ host/gim
const MDNS_NAME = /^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}\.local$/i
const TOP_HOST_PRIORITY = 2_130_706_431

/** Null if the browser's description lacks something that it needs. */
export function compactSdp(sdp: string): CompactSdp | null {
  const ufrag = /^a=ice-ufrag:(\S+)/m.exec(sdp)?.[1]
  const password = /^a=ice-pwd:(\S+)/m.exec(sdp)?.[1]
  const fingerprint = /^a=fingerprint:sha-256 (\S+)/im.exec(sdp)?.[1]
  if (!ufrag || !password || !fingerprint) return null
  const addresses = [...sdp.matchAll(HOST_CANDIDATE)]
    .flatMap(([, host = '', port]) => parseAddress(host, Number(port)) ?? [])
    .sort((one, other) => ADDRESS_KINDS.indexOf(one.kind) - ADDRESS_KINDS.indexOf(other.kind))
    .slice(0, MAX_ADDRESSES)
  return { ufrag, password, fingerprint: hexToBytes(fingerprint.replaceAll(':', '')), addresses }
}

/**
 * The offering side is made the one that starts DTLS. By default the answering side would, as soon as it has read
 * the offer, and it would give up after 222 s, while people may still be busy with the second code.
 */
export function expandSdp(description: CompactSdp, type: 'offer' | 'answer'): string {
  return [
    'v=0',
    'o=- 1 1 IN IP4 0.0.0.0',
    's=-',
    't=0 0',
    'a=group:BUNDLE 0',
    'm=application 9 UDP/DTLS/SCTP webrtc-datachannel',
    'c=IN IP4 0.0.0.0',
    'a=mid:0',
    'a=sctp-port:5000',
    `a=setup:${type === 'offer' ? 'active' : 'passive'}`,
    `a=ice-ufrag:${description.ufrag}`,
    `a=ice-pwd:${description.password}`,
    `a=fingerprint:sha-256 ${bytesToHex(description.fingerprint)
      .toUpperCase()
      .replace(/..(?!$)/g, '$&:')}`,
    ...description.addresses.map(
      (address, index) =>
        `a=candidate:${index} 1 udp ${TOP_HOST_PRIORITY - index * 256} ${hostOf(address)} ${address.port} typ host`,
    ),
    '',
  ].join('\r\n')
}

function parseAddress(host: string, port: number): Address | null {
  if (MDNS_NAME.test(host)) return { kind: 'mdns', bytes: hexToBytes(host.replace(/-|\.local$/gi, '')), port }
  if (!ipaddr.isValid(host)) return null
  const address = ipaddr.parse(host)
  return { kind: address.kind(), bytes: Uint8Array.from(address.toByteArray()), port }
}

function hostOf({ kind, bytes }: Address): string {
  if (kind !== 'mdns') return ipaddr.fromByteArray([...bytes]).toString()
  return bytesToHex(bytes).replace(/^(.{8})(.{4})(.{4})(.{4})(.{12})$/, '$1-$2-$3-$4-$5.local')
}
