import type { IncomingMessage, Server, ServerResponse } from 'node:http'
import { CONFIG_PATH, sendAppConfig } from './app-config.ts'
import { sendPreflight } from './cors.ts'
import { serveMailbox } from './mailbox/http.ts'
import type { Mailbox } from './mailbox/mailbox.ts'
import { openMailbox } from './mailbox/open.ts'
import { isForMailbox } from './mailbox/request.ts'
import { checkOptions, type MountOptions } from './options.ts'
import { clientAddress } from './signalling/addresses.ts'
import { RedisBus } from './signalling/redis-bus.ts'
import { attachSignalling } from './signalling/signalling.ts'

export interface MountedServer {
  /**
   * Answers `/config.json`, `/healthz`, `/metrics` and, if there is one, `/mailbox`. Returns false, having done nothing,
   * for any other request.
   */
  handle(request: IncomingMessage, response: ServerResponse): boolean
  /** Ends every signalling socket, and closes Redis and the mailbox. The HTTP server stays up. */
  close(): Promise<void>
}

/** Serves signalling and the relay at `/signal` of an HTTP or HTTPS server. */
export async function mountServer(httpServer: Server, options: MountOptions = {}): Promise<MountedServer> {
  return (await mountWithClock(httpServer, options, () => Date.now())).server
}

/** `now` is the mailbox's time, in milliseconds since 1970. */
export async function mountWithClock(
  httpServer: Server,
  options: MountOptions,
  now: () => number,
): Promise<{ server: MountedServer; mailbox: Mailbox | undefined }> {
  checkOptions(options)
  const { redis, addressHeader, log } = options
  const bus = redis === undefined ? undefined : await RedisBus.open(redis, log)
  const mailbox = await openMailbox(options, now).catch((error: unknown) => {
    bus?.close()
    throw error
  })
  const signalling = attachSignalling(httpServer, { bus, addressHeader })
  const metrics = () => signalling.metrics() + (mailbox ? `\n${mailbox.metrics.format()}` : '')

  const server: MountedServer = {
    handle(request, response) {
      const path = request.url?.split('?')[0]
      if (mailbox && isForMailbox(request)) {
        serveMailbox(mailbox, clientAddress(request, addressHeader), request, response)
      } else if (path === CONFIG_PATH && request.method === 'OPTIONS') sendPreflight(response, 'GET')
      else if (request.method !== 'GET' && request.method !== 'HEAD') return false
      else if (path === CONFIG_PATH) sendAppConfig(httpServer, response, options)
      // Healthy even without Redis, or its outage would take every instance out of service at once.
      else if (path === '/healthz') sendText(response, 200, 'ok')
      else if (path === '/metrics') sendText(response, 200, metrics())
      else return false
      return true
    },
    async close() {
      await Promise.all([signalling.close(), mailbox?.close()])
      bus?.close()
    },
  }
  return { server, mailbox }
}

export function sendText(response: ServerResponse, status: number, text: string): void {
  response.writeHead(status, { 'Content-Type': 'text/plain; charset=utf-8', 'Cache-Control': 'no-store' })
  response.end(`${text}\n`)
}
