import { ServerError } from './errors.ts'

export interface MountOptions {
  /** A `redis:` or `rediss:` URL. Instances that share a Redis or Valkey act as one. */
  readonly redis?: string
  /** `stun:` URLs to hand to devices. */
  readonly stun?: readonly string[]
  /** `turn:` URLs, and coturn's `static-auth-secret`, from which each device gets a short-lived credential. */
  readonly turn?: { readonly urls: readonly string[]; readonly secret: string }
  /** The header in which your proxy names the client. Without a proxy, leave it out: anyone can send a header. */
  readonly addressHeader?: string
  /** Hears when Redis is lost and when it is back. */
  readonly log?: (message: string) => void
}

const HOST_AND_PORT = String.raw`([\w.-]+|\[[\da-fA-F:.]+\])(:\d{1,5})?`
const STUN_URL = new RegExp(`^stuns?:${HOST_AND_PORT}$`)
const TURN_URL = new RegExp(String.raw`^turns?:${HOST_AND_PORT}(\?transport=(udp|tcp))?$`)

/** One malformed ICE URL makes a browser refuse every direct connection, so it is caught at the start. */
export function checkOptions({ redis, stun = [], turn, addressHeader }: MountOptions): void {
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
}

function refuse(message: string): never {
  throw new ServerError('invalid-option', message)
}
