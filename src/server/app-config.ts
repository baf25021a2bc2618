import { createHmac, randomBytes } from 'node:crypto'
import type { Server, ServerResponse } from 'node:http'
import { ANY_ORIGIN } from './cors.ts'
import type { MountOptions } from './options.ts'
import { bindingOf, lanOrigin } from './origins.ts'

export const CONFIG_PATH = '/config.json'
/** Outlasts an evening's play, since a page reads its configuration when it loads. */
const TURN_CREDENTIAL_SECONDS = 6 * 60 * 60

/** Answers `/config.json`. It is worked out for each request, because a laptop changes networks. */
export function sendAppConfig(
  httpServer: Server,
  response: ServerResponse,
  options: MountOptions = {},
): void {
  const { stun = [], turn } = options
  const isOnUnixSocket = typeof httpServer.address() === 'string'
  const config = {
    // Relative to the app's URL, so that it holds behind a proxy and under a sub-path.
    servers: ['signal'],
    iceServers: [
      ...(stun.length > 0 ? [{ urls: stun }] : []),
      ...(turn ? [{ urls: turn.urls, ...turnCredential(turn.secret) }] : []),
    ],
    lanOrigin: isOnUnixSocket || !httpServer.listening ? null : lanOrigin(bindingOf(httpServer)),
    ...(options.mailbox !== undefined && { mailbox: true }),
  }
  response.writeHead(200, { ...ANY_ORIGIN, 'Content-Type': 'application/json', 'Cache-Control': 'no-store' })
  response.end(JSON.stringify(config))
}

/** coturn's `use-auth-secret` scheme. The random part gives each page a quota of its own. */
function turnCredential(secret: string): { username: string; credential: string } {
  const expiry = Math.floor(Date.now() / 1000) + TURN_CREDENTIAL_SECONDS
  const username = `${expiry}:${randomBytes(6).toString('hex')}`
  return { username, credential: createHmac('sha1', secret).update(username).digest('base64') }
}
