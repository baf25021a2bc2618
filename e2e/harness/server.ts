import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { COMMAND } from '../../scripts/paths.mjs'

export interface TestServer {
  /** The address that the command printed for this computer. */
  readonly origin: string
  /** The address that it printed for other devices, if they can reach it. */
  readonly lanOrigin: string | undefined
  stop(): Promise<void>
  /** After `stop`, runs a new server at the same address. */
  startAgain(): Promise<void>
}

interface Extras {
  readonly args?: readonly string[]
  readonly env?: NodeJS.ProcessEnv
}

/** Runs the built `tandem serve` on a free port. */
export async function startServer(host: string, extras: Extras = {}): Promise<TestServer> {
  let running = await serve(host, '0', extras)
  return {
    ...running,
    stop: () => running.stop(),
    async startAgain() {
      running = await serve(host, new URL(running.origin).port, extras)
    },
  }
}

async function serve(host: string, port: string, extras: Extras): Promise<Omit<TestServer, 'startAgain'>> {
  const { args = [], env } = extras
  const child = spawn(process.execPath, [COMMAND, 'serve', '--port', port, '--host', host, ...args], {
    env: { ...process.env, ...env },
    stdio: ['ignore', 'pipe', 'inherit'],
  })
  const exited = once(child, 'exit')

  let banner = ''
  for await (const chunk of child.stdout.iterator({ destroyOnReturn: false })) {
    banner += String(chunk)
    if (banner.includes('Ctrl+C')) break
  }
  const [origin, lanOrigin] = banner.match(/http:\/\/\S+/g) ?? []
  if (!origin) throw new Error(`The server printed no address:\n${banner}`)

  return {
    origin,
    lanOrigin,
    async stop() {
      child.kill('SIGTERM')
      const [code, signal] = await exited
      if (code !== 0) throw new Error(`The server ended with ${code ?? signal}`)
    },
  }
}
