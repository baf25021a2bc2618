import { once } from 'node:events'
import { createServer, type RequestListener, type ServerResponse } from 'node:http'
import sirv from 'sirv'
import { boundAddress, CONFIG_PATH, sendAppConfig } from './app-config.ts'
import { lanOrigin, localOrigin } from './origins.ts'
import { attachSignalling } from './signalling.ts'

export interface ServerOptions {
  /** 0 takes any free port. */
  readonly port: number
  readonly host: string
  /** The folder of the built app. */
  readonly appDir: string
}

export interface RunningServer {
  readonly localOrigin: string
  readonly lanOrigin: string | null
  close(): Promise<void>
}

/** Serves the app and its signalling on one port. Rejects with Node's own error if it cannot listen. */
export async function startServer({ port, host, appDir }: ServerOptions): Promise<RunningServer> {
  const serveFile = fileServer(appDir)
  const httpServer = createServer((request, response) => {
    const path = request.url?.split('?')[0]
    response.setHeader('X-Content-Type-Options', 'nosniff')
    if (request.method !== 'GET' && request.method !== 'HEAD') {
      response.setHeader('Allow', 'GET, HEAD')
      sendText(response, 405, 'Method not allowed')
    } else if (path === '/healthz') sendText(response, 200, 'ok')
    else if (path === CONFIG_PATH) sendAppConfig(httpServer, response)
    else serveFile(request, response)
  })

  await once(httpServer.listen(port, host), 'listening')
  const signalling = attachSignalling(httpServer)
  const address = boundAddress(httpServer)

  return {
    localOrigin: localOrigin(address),
    lanOrigin: lanOrigin(address),
    async close() {
      const closed = new Promise((resolve) => httpServer.close(resolve))
      httpServer.closeAllConnections()
      await Promise.all([closed, signalling.close()])
    },
  }
}

function fileServer(appDir: string): RequestListener {
  const serve = sirv(appDir, {
    // Look on disk at each request. sirv's start-up listing would go stale, and crash it, after a rebuild.
    dev: true,
    etag: true,
    onNoMatch: (_request, response) => sendText(response, 404, 'Not found'),
    setHeaders(response, path) {
      // Only names under /assets/ carry a hash. A stale index.html or sw.js would pin an old version.
      const isHashed = path.startsWith('/assets/')
      response.setHeader('Cache-Control', isHashed ? 'public, max-age=31536000, immutable' : 'no-cache')
    },
  })
  return (request, response) => {
    // sirv throws on a backwards range, and nothing here is large enough to need ranges.
    delete request.headers.range
    serve(request, response)
  }
}

function sendText(response: ServerResponse, status: number, text: string): void {
  response.writeHead(status, { 'Content-Type': 'text/plain; charset=utf-8', 'Cache-Control': 'no-store' })
  response.end(`${text}\n`)
}
