import { ServerError } from './errors.ts'
import { DEFAULT_LIMITS, type MailboxLimits } from './mailbox/limits.ts'

export interface MountOptions {
  /** A `redis:` or `rediss:` URL. Instances that share a Redis or Valkey act as one. */
  readonly redis?: string
  /** `stun:` URLs to hand to devices. */
  readonly stun?: readonly string[]
  /** `turn:` URLs, and coturn's `static-auth-secret`, from which each device gets a short-lived credential. */
  readonly turn?: { readonly urls: readonly string[]; readonly secret: string }
  /** The header in which your proxy names the client. Without a proxy, leave it out: anyone can send a header. */
  readonly addressHeader?: string
  /** Keeps sealed logs for devices that are away: in this folder, or with `'redis'` in the Redis of `redis`. */
  readonly mailbox?: string
  readonly mailboxLimits?: Partial<MailboxLimits>
  /** Hears when Redis or the mailbox's database is lost and when it is back, and warnings about them. */
  readonly log?: (message: string) => void
}

const HOST_AND_PORT = String.raw`([\w.-]+|\[[\da-fA-F:.]+\])(:\d{1,5})?`
const STUN_URL = new RegExp(`^stuns?:${HOST_AND_PORT}$`)
const TURN_URL = new RegExp(String.raw`^turns?:${HOST_AND_PORT}(\?transport=(udp|tcp))?$`)

/** One malformed ICE URL makes a browser refuse every direct connection, so it is caught at the start. */
export function checkOptions(options: MountOptions): void {
  const { redis, stun = [], turn, addressHeader } = options
  // The URL is not repeated, as it may hold a password.
  if (redis !== undefined && !(/^rediss?:\/\/./.test(redis) && URL.canParse(redis))) {
    refuse('A Redis URL looks like redis://HOST:6379.')
  }
  for (const url of stun) {
    if (!STUN_URL.test(url)) refuse(`A STUN URL looks like stun:HOST:3478, not "${url}".`)
  }
  for (const url of turn?.urls ?? []) {
    if (!TURN_URL.test(url)) refuse(`A TURN URL looks like turn:HOST:3478?transport=udp, not "${url}".`)
  }
  if (turn && (turn.urls.length === 0 || !turn.secret)) refuse('TURN needs a URL and a secret.')
  if (addressHeader !== undefined && !/^[\w-]+$/.test(addressHeader)) {
    refuse(`The address header is a name such as X-Forwarded-For, not "${addressHeader}".`)
  }
  checkMailbox(options)
}

function checkMailbox({ mailbox, mailboxLimits = {}, redis }: MountOptions): void {
  if (mailbox !== undefined && (typeof mailbox !== 'string' || mailbox === '' || mailbox.includes('://'))) {
    refuse('The mailbox is a folder, or the word "redis".')
  }
  if (mailbox === 'redis' && redis === undefined) refuse('A mailbox in Redis needs a Redis URL.')
  for (const [name, value] of Object.entries(mailboxLimits)) {
    if (!Object.hasOwn(DEFAULT_LIMITS, name)) {
      refuse(`The mailbox has no limit "${name}". It has ${Object.keys(DEFAULT_LIMITS).join(', ')}.`)
    }
    const most = name === 'recordBytes' ? DEFAULT_LIMITS.recordBytes : Number.MAX_SAFE_INTEGER
    if (value !== undefined && !(Number.isInteger(value) && value >= 1 && value <= most)) {
      refuse(`The mailbox's ${name} is a whole number from 1 to ${most}, not ${value}.`)
    }
  }
}

function refuse(message: string): never {
  throw new ServerError('invalid-option', message)
}
