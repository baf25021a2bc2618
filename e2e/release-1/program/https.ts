// `tandem serve --cert --key`. Needs openssl.
import assert from 'node:assert/strict'
import { execFileSync } from 'node:child_process'
import { mkdtempSync, readFileSync, rmSync } from 'node:fs'
import type { IncomingMessage } from 'node:http'
import { get } from 'node:https'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { text } from 'node:stream/consumers'
import { serve } from './serve.ts'
import { connect, send } from './signalling.ts'

const REQUEST =
  'req -x509 -newkey rsa:2048 -nodes -days 1 -subj /CN=localhost -addext subjectAltName=DNS:localhost,IP:127.0.0.1'

const folder = mkdtempSync(join(tmpdir(), 'tandem-'))
process.on('exit', () => rmSync(folder, { recursive: true }))
const [cert, key] = [join(folder, 'cert.pem'), join(folder, 'key.pem')]
execFileSync('openssl', [...REQUEST.split(' '), '-keyout', key, '-out', cert], { stdio: 'ignore' })
const ca = readFileSync(cert)

const { origin, stop } = await serve(['--port', '0', '--cert', cert, '--key', key])
assert.match(origin, /^https:/)
const response = await new Promise<IncomingMessage>((resolve) => get(`${origin}/healthz`, { ca }, resolve))
assert.equal(await text(response), 'ok\n')
await send(await connect(origin, { ca }), { type: 'subscribe', topics: ['room'] })
await stop('SIGTERM')

console.log('done')
