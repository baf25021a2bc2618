import { TandemError, type StoreErrorCode } from '../base/errors.ts'

export class StoreError extends TandemError {
  override readonly name = 'StoreError'
  readonly code: StoreErrorCode

  constructor(code: StoreErrorCode, message: string, options?: ErrorOptions) {
    super(message, options)
    this.code = code
  }
}

export function hasCode(error: unknown, code: StoreErrorCode): error is StoreError {
  return error instanceof StoreError && error.code === code
}

/** Turns whatever `check` throws into `BAD_UPDATE`. */
export function refusing<Result>(check: () => Result): Result {
  try {
    return check()
  } catch (cause) {
    const reason = cause instanceof Error ? cause.message : String(cause)
    throw new StoreError('BAD_UPDATE', `An update was refused: ${reason}`, { cause })
  }
}
