// Runs the package's `tandem` command, wherever its package.json says that is.
import assert from 'node:assert/strict'
import { spawn, spawnSync, type SpawnSyncReturns } from 'node:child_process'
import { once } from 'node:events'
import { createRequire } from 'node:module'
import { createServer, type AddressInfo } from 'node:net'
import { dirname, join } from 'node:path'

const require = createRequire(import.meta.url)
const manifest = require.resolve('tandem-kv/package.json')
const command = join(dirname(manifest), require(manifest).bin.tandem)

// Unhandled, this signal would skip the `exit` listeners that end our servers.
process.on('SIGTERM', () => process.exit(1))

export async function freePort(): Promise<string> {
  const probe = createServer().listen(0, '127.0.0.1')
  await once(probe, 'listening')
  const { port } = probe.address() as AddressInfo
  await once(probe.close(), 'close')
  return String(port)
}

export function runToEnd(...args: string[]): SpawnSyncReturns<string> {
  return spawnSync(process.execPath, [command, ...args], { encoding: 'utf8', timeout: 30_000 })
}

export async function serve(flags: string[], env: NodeJS.ProcessEnv = {}) {
  const child = spawn(process.execPath, [command, 'serve', '--host', '127.0.0.1', ...flags], {
    env: { ...process.env, ...env },
    stdio: ['ignore', 'pipe', 'inherit'],
  })
  process.on('exit', () => child.kill())
  const exited = once(child, 'exit')
  let banner = ''
  for await (const chunk of child.stdout.iterator({ destroyOnReturn: false })) {
    banner += String(chunk)
    if (banner.includes('Ctrl+C')) break
  }
  const origin = /https?:\/\/\S+/.exec(banner)?.[0]
  assert.ok(origin, `tandem serve ${flags.join(' ')} printed no address`)
  async function stop(signal: 'SIGINT' | 'SIGTERM'): Promise<void> {
    child.kill(signal)
    assert.deepEqual(await exited, [0, null])
  }
  return { origin, stop }
}
