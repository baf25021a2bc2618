import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { encodeQR } from 'qr'
import { messageOf, ServerError } from '../../server/errors.ts'
import { type RunningServer, startServer } from '../../server/server.ts'
import { parseCommandLine, type ServeRequest, USAGE } from './command-line.ts'

export interface CommandContext {
  readonly appDir: string
  readonly env: NodeJS.ProcessEnv
  readonly output: Pick<Console, 'log' | 'error'>
  /** Settles when the user asks the server to stop. */
  readonly stopRequested: Promise<unknown>
}

/** Runs `tandem` to its end and returns the exit code: 1 if it could not serve, 2 for a wrong command line. */
export async function runCommand(args: string[], context: CommandContext): Promise<number> {
  const { appDir, env, output, stopRequested } = context
  let request: ServeRequest | 'help'
  try {
    request = parseCommandLine(args, env)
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
    server = await startServer({ ...request, appDir, log: (message) => output.error(`tandem: ${message}`) })
  } catch (error) {
    output.error(`tandem: ${explainStartError(error, request)}`)
    return 1
  }
  output.log(banner(server))
  await stopRequested
  await server.close()
  return 0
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
