import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { createServer } from 'node:http'
import { type AddressInfo, connect } from 'node:net'
import { join } from 'node:path'
import { expect, test } from '@playwright/test'
import sirv from 'sirv'
import { BUILD_DIR, COMMAND, ROOT } from '../../scripts/paths.mjs'
import { SERVER_ADDRESS } from './network.ts'

export interface TestServer {
  /** The address that the command printed for this computer. */
  readonly origin: string
  /** The address that it printed for other devices, if they can reach it. */
  readonly lanOrigin: string | undefined
  stop(): Promise<void>
  /** As a power cut would. */
  kill(): Promise<void>
  /** After `stop` or `kill`, runs a new server at the same address. */
  startAgain(): Promise<void>
}

interface Extras {
  /** Another build's `tandem.js`. */
  readonly command?: string
  readonly args?: readonly string[]
  readonly env?: NodeJS.ProcessEnv
}

/** Runs the built `tandem serve` on a free port. */
export async function startServer(host: string, extras: Extras = {}): Promise<TestServer> {
  let running = await serve(host, '0', extras)
  return {
    ...running,
    stop: () => running.stop(),
    kill: () => running.kill(),
    async startAgain() {
      running = await serve(host, new URL(running.origin).port, extras)
    },
  }
}

async function serve(host: string, port: string, extras: Extras): Promise<Omit<TestServer, 'startAgain'>> {
  const { command = COMMAND, args = [], env } = extras
  const child = spawn(process.execPath, [command, 'serve', '--port', port, '--host', host, ...args], {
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
    async kill() {
      child.kill('SIGKILL')
      await exited
    },
    async stop() {
      child.kill('SIGTERM')
      const [code, signal] = await exited
      if (code !== 0) throw new Error(`The server ended with ${code ?? signal}`)
    },
  }
}

interface OtherServer {
  readonly url: string
  stop(): Promise<void>
}

async function freePort(): Promise<number> {
  const probe = createServer().listen(0, '127.0.0.1')
  await once(probe, 'listening')
  const { port } = probe.address() as AddressInfo
  await once(probe.close(), 'close')
  return port
}

async function accepts(host: string, port: number): Promise<boolean> {
  const socket = connect(port, host)
  return once(socket, 'connect')
    .then(
      () => true,
      () => false,
    )
    .finally(() => socket.destroy())
}

/** Resolves once the program listens, to what ends it. */
async function launch(
  [program, ...args]: string[],
  host: string,
  port: number,
): Promise<() => Promise<void>> {
  const child = spawn(program!, args, {
    env: { ...process.env, PORT: String(port) },
    stdio: 'ignore',
  })
  const exited = once(child, 'exit')
  await expect.poll(() => accepts(host, port), `${program} listens`).toBe(true)
  return async () => {
    child.kill('SIGKILL')
    await exited
  }
}

/** The signalling server that comes with y-webrtc, unchanged. */
export async function startStockSignalling(): Promise<OtherServer> {
  const port = await freePort()
  const script = join(ROOT, 'node_modules', 'y-webrtc', 'bin', 'server.js')
  return { url: `ws://127.0.0.1:${port}/`, stop: await launch([process.execPath, script], '127.0.0.1', port) }
}

/** On the private LAN. It accepts only credentials made from `secret`. */
export async function startCoturn(secret: string): Promise<OtherServer> {
  const port = await freePort()
  const commandLine = [
    process.env.COTURN_PATH!,
    '-n',
    `--listening-ip=${SERVER_ADDRESS}`,
    `--relay-ip=${SERVER_ADDRESS}`,
    `--listening-port=${port}`,
    '--use-auth-secret',
    `--static-auth-secret=${secret}`,
    '--realm=tandem.test',
    '--no-tls',
    '--no-dtls',
    '--no-cli',
    '--log-file=stdout',
    `--pidfile=${test.info().outputPath('coturn.pid')}`,
    `--userdb=${test.info().outputPath('coturn.db')}`,
  ]
  return { url: `turn:${SERVER_ADDRESS}:${port}`, stop: await launch(commandLine, SERVER_ADDRESS, port) }
}

/** Serves the built app as plain files, beside a `config.json`, in a folder of a site that has nothing else. */
export async function startStaticHost(config: object): Promise<OtherServer> {
  const folder = '/games/tandem/'
  const files = sirv(join(BUILD_DIR, 'app'))
  const server = createServer((request, response) => {
    if (!request.url?.startsWith(folder)) return void response.writeHead(404).end()
    request.url = request.url.slice(folder.length - 1)
    if (request.url === '/config.json') response.end(JSON.stringify(config))
    else files(request, response)
  }).listen(0, '127.0.0.1')
  await once(server, 'listening')
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}${folder}`,
    async stop() {
      server.close().closeAllConnections()
      await once(server, 'close')
    },
  }
}
