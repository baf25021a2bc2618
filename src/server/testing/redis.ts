import { spawn, spawnSync } from 'node:child_process'
import { once } from 'node:events'
import { createServer } from 'node:http'
import { tmpdir } from 'node:os'
import { onTestFinished } from 'vitest'
import { boundAddress } from '../origins.ts'

export const hasRedis = spawnSync('redis-server', ['--version']).status === 0

/** A real `redis-server` on loopback, until the test ends. */
export async function startRedis(...flags: string[]) {
  const probe = createServer().listen(0, '127.0.0.1')
  await once(probe, 'listening')
  const { port } = boundAddress(probe)
  await new Promise((resolve) => probe.close(resolve))

  async function launch() {
    const args = ['--port', String(port), '--bind', '127.0.0.1', '--save', '', ...flags]
    const child = spawn('redis-server', args, { cwd: tmpdir() })
    onTestFinished(() => void child.kill('SIGKILL'))
    let printed = ''
    await new Promise<void>((resolve, reject) => {
      child.stdout.on('data', (chunk) => (printed += String(chunk)).includes('Ready to accept') && resolve())
      child.on('exit', () => reject(new Error(`redis-server ended:\n${printed}`)))
    })
    return child
  }

  let child = await launch()
  return {
    url: `redis://127.0.0.1:${port}`,
    signal: (signal: NodeJS.Signals) => child.kill(signal),
    async kill() {
      child.kill('SIGKILL')
      await once(child, 'exit')
    },
    async restart() {
      child = await launch()
    },
  }
}
