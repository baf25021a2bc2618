// A mounted server and `tandem serve` act as one. Needs redis-server.
import assert from 'node:assert/strict'
import { spawn } from 'node:child_process'
import { tmpdir } from 'node:os'
import { createSecret, memoryStorage, openGroup } from 'tandem-kv'
import { textAt } from './routes.ts'
import { freePort, serve } from './serve.ts'
import { listen, signalUrl } from './signalling.ts'

const PASSWORD = 'sesame'

const port = await freePort()
const flags = ['--port', port, '--bind', '127.0.0.1', '--save', '', '--requirepass', PASSWORD]
const redis = spawn('redis-server', flags, { cwd: tmpdir() })
process.on('exit', () => redis.kill())
let printed = ''
for await (const chunk of redis.stdout.iterator({ destroyOnReturn: false })) {
  printed += String(chunk)
  if (printed.includes('Ready to accept')) break
}

await assert.rejects(listen({ redis: `redis://:wrong@127.0.0.1:${port}` }), { code: 'redis-unreachable' })

let log: (message: string) => void = () => {}
const logged = new Promise<string>((resolve) => (log = resolve))
const mounted = await listen({ redis: `redis://:${PASSWORD}@127.0.0.1:${port}`, log })
const served = await serve(['--port', '0', '--redis', `redis://127.0.0.1:${port}`], {
  TANDEM_REDIS_PASSWORD: PASSWORD,
})
for (const { origin } of [mounted, served])
  assert.match(await textAt(`${origin}/metrics`), /^tandem_redis_up 1$/m)

const secret = createSecret()
const first = await openGroup({ secret, servers: mounted.servers, storage: memoryStorage() })
const second = await openGroup({ secret, servers: [signalUrl(served.origin)], storage: memoryStorage() })
const [here, there] = [await first.openStore('list'), await second.openStore('list')]
const arrived = new Promise((resolve) => there.subscribe(resolve))
await here.put('milk', 2)
await arrived
assert.equal(there.get('milk'), 2)
await Promise.all([first.close(), second.close()])
await served.stop('SIGTERM')

redis.kill()
assert.match(await logged, /Redis/)
await mounted.close()

console.log('done')
