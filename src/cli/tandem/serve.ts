import { existsSync, statSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { encodeQR } from 'qr'
import { messageOf, ServerError } from '../../server/errors.ts'
import { checkOptions } from '../../server/options.ts'
import { type RunningServer, type ServerOptions, startServer } from '../../server/server.ts'
import { EXIT, Failure, type Terminal } from './terminal.ts'

export interface ServeFlags {
  readonly port: string
  readonly host: string
  readonly cert?: string
  readonly key?: string
  readonly redis?: string
  readonly stun?: string[]
  readonly turn?: string[]
  readonly mailbox?: string
  readonly static?: string
}

type ServeRequest = Omit<ServerOptions, 'appDir' | 'log'>

export async function serve(
  terminal: Terminal,
  flags: ServeFlags,
  context: { readonly appDir: string; readonly env: NodeJS.ProcessEnv },
): Promise<void> {
  let request: ServeRequest
  try {
    request = requestOf(flags, context.env)
  } catch (error) {
    throw new Failure(messageOf(error), EXIT.usage)
  }
  const ownApp = flags.static !== undefined
  const appDir = resolve(flags.static ?? context.appDir)
  if (ownApp && !statSync(appDir, { throwIfNoEntry: false })?.isDirectory()) {
    throw new Failure(`--static names a folder, and ${appDir} is none.`)
  }
  if (!existsSync(join(appDir, 'index.html'))) {
    if (!ownApp) throw new Failure(`There is no app in ${appDir}. Build it with "npm run build".`)
    terminal.note(`${appDir} has no index.html, so the server's own address shows no page.`)
  }

  const log = (message: string): void => terminal.note(message)
  const server = await startServer({ ...request, appDir, ownApp, log }).catch((error: unknown) => {
    throw new Failure(explainStartError(error, request))
  })
  terminal.write(`${banner(server)}\n`)
  await terminal.stopped
  await server.close()
}

export function requestOf(flags: ServeFlags, env: NodeJS.ProcessEnv): ServeRequest {
  const { port, host, cert, key, redis, stun, turn, mailbox } = flags
  if (!/^\d+$/.test(port) || Number(port) > 65535) {
    throw new Error(`--port must be a number from 0 to 65535, not "${port}".`)
  }
  // Node would take an empty host to mean every address, which an unset shell variable does not intend.
  if (host === '') throw new Error('--host must not be empty.')
  if ((cert !== undefined || key !== undefined) && !(cert && key)) {
    throw new Error('--cert and --key go together, and each names a file.')
  }
  if (flags.static === '') throw new Error('--static must not be empty.')
  if (mailbox === 'redis' && !redis) throw new Error('--mailbox redis needs --redis URL.')
  const secret = env.TANDEM_TURN_SECRET ?? ''
  if (turn && !secret) throw new Error("--turn needs coturn's static-auth-secret in TANDEM_TURN_SECRET.")

  const request: ServeRequest = {
    port: Number(port),
    host,
    tls: cert && key ? { cert, key } : undefined,
    redis,
    stun,
    turn: turn && { urls: turn, secret },
    mailbox,
    addressHeader: env.TANDEM_ADDRESS_HEADER || undefined,
  }
  checkOptions(request)
  if (!redis || !env.TANDEM_REDIS_PASSWORD) return request
  const url = new URL(redis)
  url.password = encodeURIComponent(env.TANDEM_REDIS_PASSWORD)
  return { ...request, redis: url.href }
}

function explainStartError(error: unknown, { port, host }: ServeRequest): string {
  if (error instanceof ServerError) return error.message
  switch (error instanceof Error && 'code' in error ? error.code : undefined) {
    case 'EADDRINUSE':
      return `Port ${port} is taken. Stop the program that uses it, or choose another with --port.`
    case 'EACCES':
      return `You may not listen on port ${port}. Choose one above 1023 with --port.`
    case 'EADDRNOTAVAIL':
    case 'ENOTFOUND':
    case 'EAI_AGAIN':
      return `"${host}" is not an address of this machine. Check --host.`
    default:
      return `Cannot listen on ${host}, port ${port}: ${messageOf(error)}`
  }
}

export function banner({ localOrigin, lanOrigin }: Omit<RunningServer, 'close'>): string {
  const forOtherDevices = lanOrigin
    ? [
        `  On this network:  ${lanOrigin}`,
        '',
        encodeQR(lanOrigin, 'ascii'),
        'Scan the code with a phone on the same Wi-Fi.',
      ]
    : ['', 'Other devices cannot reach it: it is not listening on a network address.']
  return [
    'Tandem is running.',
    '',
    `  On this computer: ${localOrigin}`,
    ...forOtherDevices,
    'Press Ctrl+C to stop.',
  ].join('\n')
}
