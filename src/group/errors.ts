export type GroupErrorCode =
  | 'BAD_SECRET'
  | 'BAD_OPTION'
  | 'BAD_STORE_NAME'
  | 'TOO_MANY_STORES'
  | 'CLOSED'
  | 'ABORTED'
  | 'BAD_TOPIC'
  | 'NO_MAILBOX'
  | 'UNKNOWN_MEMBER'
  | 'REMOVED'
  | 'INVITE_CUT_OFF'
  | 'INVITE_GARBLED'
  | 'INVITE_SPENT'
  | 'INVITE_OWN'
  | 'INVITE_WITHDRAWN'
  | 'CODE_MALFORMED'
  | 'CODE_REFUSED'
  | 'CODE_SPENT'
  | 'CODE_FOREIGN'
  | 'CODE_VERSION'
  | 'CODE_CUT_OFF'
  | 'CODE_GARBLED'
  | 'CODE_IS_OFFER'
  | 'CODE_IS_REPLY'
  | 'CODE_STALE'
  | 'NO_WEBRTC'
  | 'NO_LINK'
  | 'TOO_MANY_CODES'
  | 'SERVER_REFUSED'
  | 'OUTDATED'
  | 'PEER_OUTDATED'
  | 'NO_PROVIDER'

export class GroupError extends Error {
  override readonly name = 'GroupError'
  readonly code: GroupErrorCode

  constructor(code: GroupErrorCode, message: string, options?: ErrorOptions) {
    super(message, options)
    this.code = code
  }
}
