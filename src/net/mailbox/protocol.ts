/**
 * The mailbox: HTTP beside `/signal`, where a group leaves sealed logs for its members that are away.
 *
 * Every request has the header `Authorization: Bearer TOKEN`. The token's hash names the group's box, so another token
 * only ever reaches another box. A box holds logs, a log holds records, and a record may have a blob for what is too
 * large to send at once.
 *
 * | Request                                       | Body     | Answer      |
 * |-----------------------------------------------|----------|-------------|
 * | `GET mailbox`                                 |          | `Listing`   |
 * | `GET mailbox/logs/LOG?after=ID`               |          | `Page`      |
 * | `POST mailbox/logs/LOG?id=ID&after=ID&blob=B` | a record | `LogState`  |
 * | `PUT mailbox/logs/LOG?id=ID&after=ID&blob=B`  | a record | `LogState`  |
 * | `GET mailbox/blobs/B?offset=N&length=N`       |          | bytes       |
 * | `PUT mailbox/blobs/B?offset=N&size=N`         | a part   | `BlobState` |
 * | `PUT mailbox/notice?log=LOG&after=ID`         | a notice | `Slot`      |
 *
 * `POST` appends a record, and `PUT` replaces the whole log by one, whose id may be the head's. Both happen only if
 * `after` is the log's head. Without `after`, `PUT` makes a log that must not exist yet. `blob` is optional.
 *
 * A part is kept only if `offset` is where its blob ends so far. Either way the answer says how much is held.
 *
 * The first notice fills the slot and freezes the box in one step: it can then be read but not written. If `log` is
 * given, the slot is filled only while `after` is that log's head. A full slot answers with the notice that it holds.
 */
import * as v from 'valibot'

export const MAILBOX_PATH = 'mailbox'

export const MAX_RECORD_BYTES = 64 * 1024
export const MAX_PART_BYTES = 1024 * 1024
export const MAX_BLOB_BYTES = 128 * 1024 * 1024
export const MAX_NOTICE_BYTES = 256 * 1024
export const MAX_LOGS = 1024
/** A page ends with the record that takes it to either limit. */
export const PAGE_RECORDS = 256
export const PAGE_BYTES = 32 * 1024

/** A refusal is its status, with the body `{ "error": reason, "message": text for people }`. */
export const REFUSALS = {
  malformed: 400,
  unauthorized: 401,
  /** The blob is unknown, or, for a record that names it, unfinished. */
  missing: 404,
  /** `after` is not the head. */
  conflict: 409,
  'too-large': 413,
  frozen: 423,
  rate: 429,
  failing: 503,
  full: 507,
} as const
export type Refusal = keyof typeof REFUSALS

export const Token = v.pipe(v.string(), v.regex(/^[\w-]{43}$/))
/** Of a log, a record or a blob. */
export const Name = v.pipe(v.string(), v.regex(/^[\w-]{12,32}$/))

const Count = v.pipe(v.number(), v.safeInteger(), v.minValue(0))
const Base64Url = v.pipe(v.string(), v.regex(/^[\w-]*$/))

/** `first` and `head` are the ids of its first and last record. `bytes` includes the blobs. */
export const LogState = v.object({ first: Name, head: Name, records: Count, bytes: Count })
export type LogState = v.InferOutput<typeof LogState>

/** A box that does not exist is empty. */
export const Listing = v.object({ notice: v.nullable(Base64Url), logs: v.record(Name, LogState) })
export type Listing = v.InferOutput<typeof Listing>

/** The records after the one asked for, or `fromStart` if the log has no such record. All of it is read at one moment. */
export const Page = v.object({
  log: v.nullable(LogState),
  fromStart: v.boolean(),
  records: v.array(
    v.object({
      id: Name,
      data: Base64Url,
      blob: v.optional(v.object({ name: Name, size: v.pipe(Count, v.maxValue(MAX_BLOB_BYTES)) })),
    }),
  ),
})
export type Page = v.InferOutput<typeof Page>

export const BlobState = v.object({ held: Count })
export type BlobState = v.InferOutput<typeof BlobState>

export const Slot = v.object({ notice: Base64Url })
export type Slot = v.InferOutput<typeof Slot>
