/** All that one device must know of another to reach it over WebRTC. The rest of a session description is constant. */
export interface CallCard {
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
