import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { parseArgs } from 'node:util'
import { encodeQR } from 'qr'
import { type RunningServer, type ServerOptions, startServer } from './server.ts'

const USAGE = `Usage: tandem serve [--port 8080] [--host 0.0.0.0]

Serves the Tandem app and its signalling server on one port.

  --port NUMBER   The port to listen on; 0 takes any free one (default: 8080)
  --host ADDRESS  The address to listen on; 127.0.0.1 keeps other devices out (default: 0.0.0.0)
  -h, --help      Show this help`

export interface CommandContext {
  readonly appDir: string
  readonly output: Pick<Console, 'log' | 'error'>
  /** Settles when the user asks the server to stop. */
  readonly stopRequested: Promise<unknown>
}

/** Runs `tandem` to its end and returns the exit code: 1 if it could not serve, 2 for a wrong command line. */
export async function runCommand(args: string[], context: CommandContext): Promise<number> {
  const { appDir, output, stopRequested } = context
  let request: Request
  try {
    request = parseCommandLine(args)
  } catch (error) {
    output.error(`tandem: ${messageOf(error)}\n\n${USAGE}`)
    return 2
  }
  if (request === 'help') {
    output.log(USAGE)
    return 0
  }
  if (!existsSync(join(appDir, 'index.html'))) {
    output.error(`tandem: There is no app in ${appDir}. Build it with "npm run build".`)
    return 1
  }

  let server: RunningServer
  try {
    server = await startServer({ ...request, appDir })
  } catch (error) {
    output.error(`tandem: ${explainListenError(error, request)}`)
    return 1
  }
  output.log(banner(server))
  await stopRequested
  await server.close()
  return 0
}

type Endpoint = Pick<ServerOptions, 'port' | 'host'>
type Request = Endpoint | 'help'

function parseCommandLine(args: string[]): Request {
  const { values, positionals } = parseArgs({
    args,
    allowPositionals: true,
    options: {
      port: { type: 'string', default: '8080' },
      host: { type: 'string', default: '0.0.0.0' },
      help: { type: 'boolean', short: 'h' },
    },
  })
  if (values.help) return 'help'

  const command = positionals.join(' ')
  if (command !== 'serve') throw new Error(command ? `Unknown command "${command}".` : 'Name a command.')
  if (!/^\d+$/.test(values.port) || Number(values.port) > 65535) {
    throw new Error(`--port must be a number from 0 to 65535, not "${values.port}".`)
  }
  // Node would take an empty host to mean every address, which an unset shell variable does not intend.
  if (values.host === '') throw new Error('--host must not be empty.')
  return { port: Number(values.port), host: values.host }
}

function explainListenError(error: unknown, { port, host }: Endpoint): string {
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

function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error)
}
