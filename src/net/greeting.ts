import * as v from 'valibot'

/** Raised whenever a device of the previous version could no longer follow the messages, or a game's rules. */
export const WIRE_VERSION = 2

const MAX_NAME_LENGTH = 64

export const DeviceId = v.pipe(v.string(), v.regex(/^[\w-]{8,64}$/))

export const DeviceName = v.pipe(v.string(), v.maxLength(MAX_NAME_LENGTH))

export const MAX_COPIES = 99

/** Tells apart the devices that run from copies of one storage. See copies.ts. */
const Copy = v.object({
  /** 1 for the one that goes by the plain id. */
  number: v.pipe(v.number(), v.integer(), v.minValue(1), v.maxValue(MAX_COPIES)),
  openedAt: v.pipe(v.number(), v.finite()),
  /** Random and never stored. The opens of one storage object share it. */
  storage: v.pipe(v.string(), v.maxLength(64)),
})
export type Copy = v.InferOutput<typeof Copy>

/** The first sealed frame on every link. Later versions may add fields but keep these. */
export const Greeting = v.object({
  version: v.pipe(v.number(), v.integer()),
  id: DeviceId,
  name: DeviceName,
  /** Whether the device has WebRTC. */
  dials: v.boolean(),
  copy: v.optional(Copy),
})
export type Greeting = v.InferOutput<typeof Greeting>

export type Mismatch = 'ours-older' | 'theirs-older'

export function mismatchWith({ version }: Greeting): Mismatch | null {
  return version === WIRE_VERSION ? null : version > WIRE_VERSION ? 'ours-older' : 'theirs-older'
}

/** Shortens a device's name to what a greeting may carry, without splitting a character. */
export function shortName(name: string): string {
  return name.slice(0, MAX_NAME_LENGTH).replace(/\p{Surrogate}/u, '')
}
