/** The shapes that members exchange, apart from the cryptography in notice.ts, which a page loads later. */
import * as v from 'valibot'
import { fromBase64Url } from '../../base/codecs.ts'
import { DeviceName } from '../../net/greeting.ts'

/** Their notice fits the mailbox's slot. */
export const MAX_MEMBERS = 512

export const PublicKey = v.pipe(v.string(), v.regex(/^[\w-]{43}$/))

/** What a device says of itself. */
export const Card = v.object({ name: DeviceName, agreementKey: PublicKey, signingKey: PublicKey })
export type Card = v.InferOutput<typeof Card>

export const NoticeNews = v.object({ notice: v.string() })

export function bytesOf(text: string): Uint8Array {
  return fromBase64Url(text) ?? new Uint8Array()
}
