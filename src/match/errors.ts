type MatchErrorCode = 'BAD_GAME' | 'BAD_INPUT' | 'BAD_OPTION' | 'BAD_MATCH' | 'OPENED_ELSEWHERE' | 'CLOSED'

export class MatchError extends Error {
  override readonly name = 'MatchError'
  readonly code: MatchErrorCode

  constructor(code: MatchErrorCode, message: string, options?: ErrorOptions) {
    super(message, options)
    this.code = code
  }
}
