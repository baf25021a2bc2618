/** What every way of pairing takes from a program, and gives back. */
import { randomId } from '../base/keys.ts'
import { GroupError } from '../group/errors.ts'
import { checkOptions } from '../group/options.ts'
import type { Pairing } from './invite/exchange.ts'
import type { PairingProgress } from './progress.ts'
import type { Device } from './rendezvous.ts'

/** The key of an option for the package's other entries. With a lasting id, a device knows its own invite in another tab. */
export const DEVICE_ID = Symbol('tandem.deviceId')

export interface PairOptions {
  /** At least one that both devices reach, as for `openGroup`. */
  readonly servers: readonly string[]
  readonly deviceName?: string | undefined
  /** While no server or no device answers, pairing by token keeps trying until this aborts. */
  readonly signal?: AbortSignal | undefined
  /** Hears each change once: never within the call, and never after the end. */
  readonly onProgress?: ((progress: PairingProgress) => void) | undefined
}

export interface InviterOptions extends PairOptions {
  /** An existing group's `secret()`, to add the other device to it. The default is a fresh one. */
  readonly secret?: string | undefined
}

export interface Paired {
  /** For `openGroup`. */
  readonly secret: string
  readonly peerName: string
}

export function checkCallback(name: string, callback: unknown): void {
  if (typeof callback !== 'function')
    throw new GroupError('BAD_OPTION', `Bad option ${name}: expected a function`)
}

export function readOptions(options: Omit<PairOptions, 'servers'> & { readonly [DEVICE_ID]?: string }): {
  device: Device
  signal: AbortSignal
} {
  checkOptions(options)
  const { deviceName = '', signal = new AbortController().signal, onProgress } = options
  if (onProgress !== undefined) checkCallback('onProgress', onProgress)
  if (typeof signal?.addEventListener !== 'function')
    throw new GroupError('BAD_OPTION', 'Bad option signal: expected an AbortSignal')
  return { signal, device: { id: options[DEVICE_ID] ?? randomId(), name: deviceName } }
}

export function paired({ secret, partner }: Pairing): Paired {
  return { secret, peerName: partner.name }
}
