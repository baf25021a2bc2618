import { TandemError, type GroupErrorCode } from '../base/errors.ts'

export class GroupError extends TandemError {
  override readonly name = 'GroupError'
  readonly code: GroupErrorCode

  constructor(code: GroupErrorCode, message: string, options?: ErrorOptions) {
    super(message, options)
    this.code = code
  }
}
