// `tandem-kv/server` and `tandem serve`, with the options and flags that need no other program.
import assert from 'node:assert/strict'
import { once } from 'node:events'
import type { MountOptions } from 'tandem-kv/server'
import { ADDRESS_HEADER, checkRoutes, STUN, textAt, TURN, TURN_SECRET } from './routes.ts'
import { freePort, runToEnd, serve } from './serve.ts'
import { connect, listen } from './signalling.ts'

const options: MountOptions = {
  stun: STUN,
  turn: { urls: TURN, secret: TURN_SECRET },
  addressHeader: ADDRESS_HEADER,
}
const mounted = await listen(options)
await checkRoutes(mounted.origin)
assert.equal(await textAt(`${mounted.origin}/ours`), 'Our own page')
await mounted.close()
await assert.rejects(listen({ stun: ['not a URL'] }), { code: 'invalid-option' })

for (const flag of ['--help', '-h']) {
  const { status, stdout } = runToEnd(flag)
  assert.equal(status, 0)
  assert.match(stdout, /tandem serve/)
}
assert.equal(runToEnd('serve', '--port', 'many').status, 2)

const port = await freePort()
const { origin, stop } = await serve(
  ['--port', port, '--stun', STUN[0], '--stun', STUN[1], '--turn', TURN[0], '--turn', TURN[1]],
  { TANDEM_TURN_SECRET: TURN_SECRET, TANDEM_ADDRESS_HEADER: ADDRESS_HEADER },
)
assert.equal(new URL(origin).port, port)
await checkRoutes(origin)
assert.match(await textAt(`${origin}/`), /<title>Tandem/)
assert.equal(runToEnd('serve', '--host', '127.0.0.1', '--port', port).status, 1)

const closed = once(await connect(origin), 'close')
await stop('SIGINT')
assert.equal((await closed)[0], 1001)

console.log('done')
