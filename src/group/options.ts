import * as v from 'valibot'
import { GroupError } from './errors.ts'
import type { GroupOptions } from './types.ts'

const MAX_STORE_NAME_LENGTH = 256
const LONE_SURROGATE = /\p{Surrogate}/u

const Server = v.pipe(
  v.string(),
  v.url(
    ({ received }) =>
      `${received} is not a whole URL. Give the server's own address, such as "https://example.com"`,
  ),
  v.regex(/^(wss?:[^#]*$|https?:)/i, 'expected a ws: or wss: URL, or the http(s) address of a Tandem server'),
)

const Options = v.object({
  servers: v.optional(v.array(Server)),
  mailbox: v.optional(v.boolean()),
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

const warned = new Set<string>()

export function warnOnce(message: string): void {
  if (!warned.has(message)) console.warn(message)
  warned.add(message)
}

/** Names the options of `openGroup` that would do nothing. They are not refused, since release 1 let them pass. */
export function warnOfMistakes(options: GroupOptions): void {
  const known = ['secret', ...Object.keys(Options.entries)]
  for (const key of Object.keys(options).filter((each) => !known.includes(each))) {
    const meant = known.find((each) =>
      [key, `${key}s`].some((form) => form.toLowerCase() === each.toLowerCase()),
    )
    // What pairing resolves to is often passed whole.
    if (key !== 'peerName' && key !== 'connect')
      warnOnce(
        `Tandem ignores the option "${key}". ${meant ? `Did you mean "${meant}"?` : `It knows ${known.join(', ')}.`}`,
      )
  }
  if (options.mailbox && !options.servers?.length)
    warnOnce('Tandem has no mailbox, because "servers" names no server.')
}

export function isStoreName(name: unknown): boolean {
  return (
    typeof name === 'string' &&
    name !== '' &&
    name.length <= MAX_STORE_NAME_LENGTH &&
    !LONE_SURROGATE.test(name)
  )
}

export function checkStoreName(name: unknown): void {
  if (isStoreName(name)) return
  throw new GroupError(
    'BAD_STORE_NAME',
    `A store's name is well-formed text of 1 to ${MAX_STORE_NAME_LENGTH} characters`,
  )
}
