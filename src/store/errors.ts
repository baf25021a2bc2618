export type StoreErrorCode =
  | 'INVALID_KEY'
  | 'INVALID_VALUE'
  | 'VALUE_TOO_LARGE'
  | 'ASYNC_TRANSACTION'
  | 'TRANSACTION_ENDED'
  | 'BAD_UPDATE'
  | 'STORE_CLOSED'
  | 'STORAGE_FAILED'
  | 'NEWER_FORMAT'

/** Programs branch on `code`, which is stable. The message is for people and may change. */
export class StoreError extends Error {
  override readonly name = 'StoreError'
  readonly code: StoreErrorCode

  constructor(code: StoreErrorCode, message: string, options?: ErrorOptions) {
    super(message, options)
    this.code = code
  }
}
