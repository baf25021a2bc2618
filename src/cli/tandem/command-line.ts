import { parseArgs } from 'node:util'
import { checkOptions } from '../../server/options.ts'
import type { ServerOptions } from '../../server/server.ts'

export const USAGE = `Usage: tandem serve [options]

Serves the Tandem app and its signalling server on one port.

  --port NUMBER   The port to listen on; 0 takes any free one (default: 8080)
  --host ADDRESS  The address to listen on; 127.0.0.1 keeps other devices out (default: 0.0.0.0)
  --cert FILE     Serve https with this PEM certificate chain
  --key FILE      The certificate's PEM private key
  --redis URL     Act as one with other instances, through this Redis or Valkey
  --stun URL      A STUN server for devices to use; may be repeated
  --turn URL      A coturn server for devices to use; may be repeated
  -h, --help      Show this help

Environment:

  TANDEM_TURN_SECRET     coturn's static-auth-secret; --turn needs it
  TANDEM_REDIS_PASSWORD  The password for --redis
  TANDEM_ADDRESS_HEADER  Behind a proxy, the header that names the client, such as X-Forwarded-For`

export type ServeRequest = Omit<ServerOptions, 'appDir' | 'log'>

export function parseCommandLine(args: string[], env: NodeJS.ProcessEnv): ServeRequest | 'help' {
  const { values, positionals } = parseArgs({
    args,
    allowPositionals: true,
    options: {
      port: { type: 'string', default: '8080' },
      host: { type: 'string', default: '0.0.0.0' },
      cert: { type: 'string' },
      key: { type: 'string' },
      redis: { type: 'string' },
      stun: { type: 'string', multiple: true },
      turn: { type: 'string', multiple: true },
      help: { type: 'boolean', short: 'h' },
    },
  })
  if (values.help) return 'help'
  const { port, host, cert, key, redis, stun, turn } = values

  const command = positionals.join(' ')
  if (command !== 'serve') throw new Error(command ? `Unknown command "${command}".` : 'Name a command.')
  if (!/^\d+$/.test(port) || Number(port) > 65535) {
    throw new Error(`--port must be a number from 0 to 65535, not "${port}".`)
  }
  // Node would take an empty host to mean every address, which an unset shell variable does not intend.
  if (host === '') throw new Error('--host must not be empty.')
  if ((cert !== undefined || key !== undefined) && !(cert && key)) {
    throw new Error('--cert and --key go together, and each names a file.')
  }
  const secret = env.TANDEM_TURN_SECRET ?? ''
  if (turn && !secret) throw new Error("--turn needs coturn's static-auth-secret in TANDEM_TURN_SECRET.")

  const request: ServeRequest = {
    port: Number(port),
    host,
    tls: cert && key ? { cert, key } : undefined,
    redis,
    stun,
    turn: turn && { urls: turn, secret },
    addressHeader: env.TANDEM_ADDRESS_HEADER || undefined,
  }
  checkOptions(request)
  if (!redis || !env.TANDEM_REDIS_PASSWORD) return request
  const url = new URL(redis)
  url.password = encodeURIComponent(env.TANDEM_REDIS_PASSWORD)
  return { ...request, redis: url.href }
}
