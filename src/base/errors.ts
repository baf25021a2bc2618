export type StoreErrorCode =
  | 'INVALID_KEY'
  | 'INVALID_VALUE'
  | 'VALUE_TOO_LARGE'
  | 'ASYNC_TRANSACTION'
  | 'TRANSACTION_ENDED'
  | 'STAMP_EXHAUSTED'
  | 'BAD_UPDATE'
  | 'STORE_CLOSED'
  | 'STORAGE_FAILED'
  | 'NEWER_FORMAT'
  | 'STALE_LOG'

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

export type MatchErrorCode =
  'BAD_GAME' | 'BAD_INPUT' | 'BAD_OPTION' | 'BAD_MATCH' | 'OPENED_ELSEWHERE' | 'CLOSED'

export type ErrorCode = StoreErrorCode | GroupErrorCode | MatchErrorCode

/** Programs branch on `code`, which is stable. The message is for people and may change. */
export abstract class TandemError extends Error {
  abstract readonly code: ErrorCode
}
