import { GroupError } from '../group/errors.ts'
import { StoreError } from '../store/errors.ts'

export const CODE = {
  invalid: 401,
  systemOnly: 202,
  unsupported: 801,
  deviceService: 11600101,
  invalidEx: 15100000,
  overLimit: 15100001,
  optionsChanged: 15100002,
  damaged: 15100003,
  notFound: 15100004,
  closed: 15100005,
  rekeyFailed: 15100006,
  noSuchAbility: 16000001,
  internal: 16000050,
  /** HarmonyOS gives every failure without a number of its own the empty string. */
  other: '',
} as const

type Code = number | ''

export class BusinessError extends Error {
  readonly code: Code

  constructor(code: Code, message: string, options?: ErrorOptions) {
    super(message, options)
    this.code = code
    // Not enumerable, since programs log `JSON.stringify(error)`, which on HarmonyOS holds only the code.
    Object.defineProperty(this, 'name', { value: 'BusinessError', writable: true, configurable: true })
  }
}

export const invalid = (reason: string): BusinessError =>
  new BusinessError(CODE.invalid, `Parameter error: ${reason}`)

export const failure = (message: string): BusinessError => new BusinessError(CODE.other, message)

/** Gives an error from the layers below its HarmonyOS code, and keeps it as the cause. */
export function asBusinessError(cause: unknown): BusinessError {
  if (cause instanceof BusinessError) return cause
  return new BusinessError(codeFor(cause), cause instanceof Error ? cause.message : String(cause), { cause })
}

function codeFor(cause: unknown): Code {
  if (!(cause instanceof StoreError || cause instanceof GroupError)) return CODE.other
  if (cause.code === 'CLOSED' || cause.code === 'STORE_CLOSED') return CODE.closed
  return cause.code === 'NEWER_FORMAT' ? CODE.damaged : CODE.other
}
