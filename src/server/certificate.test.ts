import { execFileSync, spawnSync } from 'node:child_process'
import { once } from 'node:events'
import { mkdtempSync, readFileSync, rmSync } from 'node:fs'
import { connect } from 'node:net'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { afterAll, afterEach, beforeAll, describe, expect, test, vi } from 'vitest'
import { startServer } from './server.ts'
import { connectTo } from './testing/mount.ts'

const REQUEST = 'req -x509 -newkey rsa:2048 -nodes -days 1 -subj /CN=localhost'.split(' ')

describe.skipIf(spawnSync('openssl', ['version']).status !== 0)('https', () => {
  let folder: string
  const serve = (cert: string, key: string) =>
    startServer({
      port: 0,
      host: '127.0.0.1',
      appDir: folder,
      tls: { cert: join(folder, cert), key: join(folder, key) },
    })

  beforeAll(() => {
    folder = mkdtempSync(join(tmpdir(), 'tandem-'))
    for (const name of ['ours', 'other']) {
      execFileSync('openssl', [...REQUEST, '-keyout', `${name}.key`, '-out', `${name}.crt`], {
        cwd: folder,
        stdio: 'ignore',
      })
    }
  })
  afterEach(() => vi.useRealTimers())
  afterAll(() => rmSync(folder, { recursive: true }))

  test('signalling runs over TLS, and an unfinished handshake does not hold up the shutdown', async () => {
    const server = await serve('ours.crt', 'ours.key')
    expect(server.localOrigin).toMatch(/^https:/)
    const idle = connect(Number(new URL(server.localOrigin).port), '127.0.0.1')
    const idleClosed = once(idle, 'close')
    const client = await connectTo(`${server.localOrigin}/signal`, {
      ca: readFileSync(join(folder, 'ours.crt')),
    })
    expect(await client.received()).toEqual([])
    await Promise.all([server.close(), idleClosed])
    expect(await client.closed).toEqual([1001, 'The server is shutting down'])
  })

  test.each([
    ['gone.crt', 'ours.key', /Cannot read .*gone.crt/],
    ['ours.key', 'ours.crt', /ours.key is not a PEM certificate/],
    ['ours.crt', 'ours.crt', /ours.crt is not an unencrypted PEM private key/],
    ['ours.crt', 'other.key', /other.key is not the key of .*ours.crt/],
  ])('%s with %s is refused: %s', (cert, key, message) => expect(serve(cert, key)).rejects.toThrow(message))

  test('an expired certificate is refused', async () => {
    vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + 2 * 86_400_000 })
    await expect(serve('ours.crt', 'ours.key')).rejects.toThrow('expired on')
  })
})
