import { once } from 'node:events'
import { createServer, type RequestListener, type Server } from 'node:http'
import { createServer as createSecureServer } from 'node:https'
import { isAbsolute, relative } from 'node:path'
import sirv from 'sirv'
import { type CertificateFiles, readCertificate } from './certificate.ts'
import { ServerError } from './errors.ts'
import { isForMailbox } from './mailbox/request.ts'
import { mountServer, sendText } from './mount.ts'
import type { MountOptions } from './options.ts'
import { bindingOf, lanOrigin, localOrigin } from './origins.ts'

export interface ServerOptions extends MountOptions {
  /** 0 takes any free port. */
  readonly port: number
  readonly host: string
  /** The folder of the built app. */
  readonly appDir: string
  /** Whether `appDir` holds the user's own app, which gets none of the headers that suit only ours. */
  readonly ownApp?: boolean
  readonly tls?: CertificateFiles
}

export interface RunningServer {
  readonly localOrigin: string
  readonly lanOrigin: string | null
  close(): Promise<void>
}

const CONTENT_SECURITY_POLICY = [
  "default-src 'self'",
  // Older Safari does not count WebSockets as 'self', and a proxy may hide the name by which we are known.
  "connect-src 'self' ws: wss:",
  "img-src 'self' blob: data:",
  "style-src 'self' 'unsafe-inline'",
  "object-src 'none'",
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
].join('; ')

const APP_HEADERS = Object.entries({
  'Content-Security-Policy': CONTENT_SECURITY_POLICY,
  'Permissions-Policy': 'camera=(self), microphone=(), geolocation=()',
  'Referrer-Policy': 'no-referrer',
})

/** Serves the app and its signalling on one port. Rejects with Node's own error if it cannot listen. */
export async function startServer({
  port,
  host,
  appDir,
  ownApp = false,
  tls,
  ...options
}: ServerOptions): Promise<RunningServer> {
  if (options.mailbox && options.mailbox !== 'redis') checkNotServed(options.mailbox, appDir)
  const httpServer: Server = tls ? createSecureServer(await readCertificate(tls)) : createServer()
  const mounted = await mountServer(httpServer, options)
  const serveFile = fileServer(appDir, ownApp)
  httpServer.on('request', (request, response) => {
    response.setHeader('X-Content-Type-Options', 'nosniff')
    if (mounted.handle(request, response)) return
    if (isForMailbox(request)) sendText(response, 404, 'Not found')
    else if (request.method !== 'GET' && request.method !== 'HEAD') {
      response.setHeader('Allow', 'GET, HEAD')
      sendText(response, 405, 'Method not allowed')
    } else serveFile(request, response)
  })

  // Node's closeAllConnections misses those that have not finished their TLS handshake.
  const connections = new Set<{ destroy(): void }>()
  httpServer.on('connection', (connection) => {
    connections.add(connection)
    connection.on('close', () => connections.delete(connection))
  })

  try {
    await once(httpServer.listen(port, host), 'listening')
  } catch (error) {
    await mounted.close()
    throw error
  }
  const binding = bindingOf(httpServer)

  return {
    localOrigin: localOrigin(binding),
    lanOrigin: lanOrigin(binding),
    async close() {
      const closed = new Promise((resolve) => httpServer.close(resolve))
      await mounted.close()
      for (const connection of connections) connection.destroy()
      await closed
    },
  }
}

function fileServer(appDir: string, ownApp: boolean): RequestListener {
  const serve = sirv(appDir, {
    // Look on disk at each request. sirv's start-up listing would go stale, and crash it, after a rebuild.
    dev: true,
    etag: true,
    // Our build leaves these beside each file. In another app's folder they may be stale, or downloads of their own.
    brotli: !ownApp,
    gzip: !ownApp,
    onNoMatch: (_request, response) => sendText(response, 404, 'Not found'),
    setHeaders(response, path) {
      // Only our names under /assets/ carry a hash. A stale index.html or sw.js would pin an old version.
      const isHashed = !ownApp && path.startsWith('/assets/')
      response.setHeader('Cache-Control', isHashed ? 'public, max-age=31536000, immutable' : 'no-cache')
    },
  })
  return (request, response) => {
    // sirv skips dot files only in its start-up listing.
    if (namesDotFile(request.url ?? '')) return sendText(response, 404, 'Not found')
    // sirv throws on a backwards range, and nothing here is large enough to need ranges.
    delete request.headers.range
    if (!ownApp) for (const [name, value] of APP_HEADERS) response.setHeader(name, value)
    serve(request, response)
  }
}

/** Such as `.env` or `.git/config`, however the dot and the slash are spelled. `.well-known` is meant to be public. */
function namesDotFile(url: string): boolean {
  const path = url.replace(/\?.*/, '').replace(/^\/\.well-known\//, '/')
  return /(^|[/\\]|%2f|%5c)(\.|%2e)/i.test(path)
}

function checkNotServed(mailbox: string, appDir: string): void {
  const path = relative(appDir, mailbox)
  // A path that leaves the folder starts with dots too.
  if (isAbsolute(path) || namesDotFile(`/${path}/`)) return
  throw new ServerError(
    'invalid-option',
    `Anyone could download a mailbox in ${mailbox}. Keep it outside ${appDir}.`,
  )
}
