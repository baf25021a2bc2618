import type { IncomingMessage, Server, ServerResponse } from 'node:http'
import { CONFIG_PATH, sendAppConfig } from './app-config.ts'
import { checkOptions, type MountOptions } from './options.ts'
import { RedisBus } from './signalling/redis-bus.ts'
import { attachSignalling } from './signalling/signalling.ts'

export interface MountedServer {
  /** Answers `/config.json`, `/healthz` and `/metrics`. Returns false, having done nothing, for any other request. */
  handle(request: IncomingMessage, response: ServerResponse): boolean
  /** Ends every signalling socket and leaves Redis. The HTTP server stays up. */
  close(): Promise<void>
}

/** Serves signalling and the relay at `/signal` of an HTTP or HTTPS server. */
export async function mountServer(httpServer: Server, options: MountOptions = {}): Promise<MountedServer> {
  checkOptions(options)
  const bus = options.redis === undefined ? undefined : await RedisBus.open(options.redis, options.log)
  const signalling = attachSignalling(httpServer, { bus, addressHeader: options.addressHeader })

  return {
    handle(request, response) {
      if (request.method !== 'GET' && request.method !== 'HEAD') return false
      const path = request.url?.split('?')[0]
      if (path === CONFIG_PATH) sendAppConfig(httpServer, response, options)
      // Healthy even without Redis, or its outage would take every instance out of service at once.
      else if (path === '/healthz') sendText(response, 200, 'ok')
      else if (path === '/metrics') sendText(response, 200, signalling.metrics())
      else return false
      return true
    },
    async close() {
      await signalling.close()
      bus?.close()
    },
  }
}

export function sendText(response: ServerResponse, status: number, text: string): void {
  response.writeHead(status, { 'Content-Type': 'text/plain; charset=utf-8', 'Cache-Control': 'no-store' })
  response.end(`${text}\n`)
}
