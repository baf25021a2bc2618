type ServerErrorCode = 'invalid-option' | 'bad-certificate' | 'redis-unreachable' | 'mailbox-unusable'

/** A reason not to start, in words for whoever runs the server. */
export class ServerError extends Error {
  override readonly name = 'ServerError'
  readonly code: ServerErrorCode

  constructor(code: ServerErrorCode, message: string) {
    super(message)
    this.code = code
  }
}

export function messageOf(error: unknown): string {
  // Node reports a name with several addresses, all refused, as one error with no message.
  if (error instanceof AggregateError) return messageOf(error.errors[0])
  return error instanceof Error ? error.message : String(error)
}
