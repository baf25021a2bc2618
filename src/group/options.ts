import * as v from 'valibot'
import { GroupError } from './errors.ts'

const MAX_STORE_NAME_LENGTH = 256
const LONE_SURROGATE = /\p{Surrogate}/u

const Options = v.object({
  servers: v.optional(
    v.array(v.pipe(v.string(), v.url(), v.regex(/^wss?:[^#]*$/i, 'expected a ws: or wss: URL'))),
  ),
  iceServers: v.optional(v.array(v.object({ urls: v.union([v.string(), v.array(v.string())]) }))),
  deviceName: v.optional(v.string()),
  storage: v.optional(v.object({ deviceId: v.function() })),
  now: v.optional(v.function()),
})

export function checkOptions(options: unknown): void {
  const issue = v.safeParse(Options, options).issues?.[0]
  if (issue)
    throw new GroupError('BAD_OPTION', `Bad option ${v.getDotPath(issue) ?? 'object'}: ${issue.message}`)
}

export function checkStoreName(name: unknown): void {
  if (typeof name === 'string' && name && name.length <= MAX_STORE_NAME_LENGTH && !LONE_SURROGATE.test(name))
    return
  throw new GroupError(
    'BAD_STORE_NAME',
    `A store's name is well-formed text of 1 to ${MAX_STORE_NAME_LENGTH} characters`,
  )
}
