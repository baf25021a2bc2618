import { createHash } from 'node:crypto'
import type { IncomingMessage } from 'node:http'
import * as v from 'valibot'
import {
  MAILBOX_PATH,
  MAX_NOTICE_BYTES,
  MAX_PART_BYTES,
  MAX_RECORD_BYTES,
  Name,
  type Refusal,
  Token,
} from '../../net/mailbox/protocol.ts'

/** Ends a request with one of the protocol's refusals. */
export class Refused extends Error {
  readonly reason: Refusal

  constructor(reason: Refusal, message: string) {
    super(message)
    this.reason = reason
  }
}

const Count = v.pipe(v.string(), v.regex(/^\d{1,15}$/), v.transform(Number))
const RECORD = { name: Name, id: Name, blob: v.optional(Name) }

/** `name` comes from the path, and the rest from the query. Unknown parameters are left for later versions. */
const Route = v.variant('route', [
  v.object({ route: v.literal('GET') }),
  v.object({ route: v.literal('GET logs'), name: Name, after: v.optional(Name) }),
  v.object({ route: v.literal('POST logs'), ...RECORD, after: Name }),
  v.object({ route: v.literal('PUT logs'), ...RECORD, after: v.optional(Name) }),
  v.object({ route: v.literal('GET blobs'), name: Name, offset: Count, length: Count }),
  v.object({ route: v.literal('PUT blobs'), name: Name, offset: Count, size: Count }),
  v.object({
    route: v.literal('PUT notice'),
    name: v.undefined(),
    log: v.optional(Name),
    after: v.optional(Name),
  }),
])
export type Route = v.InferOutput<typeof Route>

const MAX_BODY_BYTES: Partial<Record<Route['route'], number>> = {
  'POST logs': MAX_RECORD_BYTES,
  'PUT logs': MAX_RECORD_BYTES,
  'PUT blobs': MAX_PART_BYTES,
  'PUT notice': MAX_NOTICE_BYTES,
}

export function isForMailbox({ url = '' }: IncomingMessage): boolean {
  return url.split(/[/?]/, 2).join('/') === `/${MAILBOX_PATH}` && url.startsWith('/')
}

/** The name of the box that the request's token opens. The token itself goes no further. */
export function boxOf(request: IncomingMessage): string {
  const token = /^Bearer (.*)$/i.exec(request.headers.authorization ?? '')?.[1]
  if (!v.is(Token, token)) throw new Refused('unauthorized', 'Send the header "Authorization: Bearer TOKEN".')
  return createHash('sha256').update(token).digest('base64url')
}

export function routeOf({ method, url = '' }: IncomingMessage): Route {
  const [path = '', ...query] = url.split('?')
  const [kind, name, ...rest] = path.split('/').slice(2)
  const route = rest.length > 0 ? null : kind === undefined ? method : `${method} ${kind}`
  const parsed = v.safeParse(Route, {
    ...Object.fromEntries(new URLSearchParams(query.join('?'))),
    route,
    name,
  })
  if (parsed.success) return parsed.output
  const field = v.getDotPath(parsed.issues[0])
  throw new Refused(
    'malformed',
    field === 'route' ? 'The mailbox has no such request.' : `The ${field} is missing or malformed.`,
  )
}

/** The most that the body can hold. One that declares too much is refused unread. */
export function bodyBound({ headers }: IncomingMessage, { route }: Route): number {
  const limit = MAX_BODY_BYTES[route] ?? 0
  const bound = headers['transfer-encoding'] ? limit : Number(headers['content-length'] ?? 0)
  if (bound > limit) throw tooLarge(limit)
  return bound
}

/** Copies into one buffer, since a body that arrives byte by byte would cost far more as a list of chunks. */
export function readBody(request: IncomingMessage, bound: number): Promise<Buffer> {
  return new Promise((resolve, reject) => {
    if (request.readableEnded) {
      const cause = 'The body was read before it reached the mailbox. Call handle() before any body parser.'
      return bound === 0 ? resolve(Buffer.alloc(0)) : reject(new Refused('malformed', cause))
    }
    const body = Buffer.alloc(bound)
    let length = 0
    request.on('data', (chunk: Buffer) => {
      if (length + chunk.length > bound) reject(tooLarge(bound))
      else chunk.copy(body, length)
      length += chunk.length
    })
    request.on('end', () => resolve(body.subarray(0, length)))
    request.on('close', () => reject(new Refused('malformed', 'The body was cut off.')))
  })
}

export function tooLarge(limit: number): Refused {
  return new Refused('too-large', `The limit is ${limit} bytes.`)
}
