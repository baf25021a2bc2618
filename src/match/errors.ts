import { TandemError, type MatchErrorCode } from '../base/errors.ts'

export class MatchError extends TandemError {
  override readonly name = 'MatchError'
  readonly code: MatchErrorCode

  constructor(code: MatchErrorCode, message: string, options?: ErrorOptions) {
    super(message, options)
    this.code = code
  }
}
