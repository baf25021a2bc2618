import { once } from 'node:events'
import { mkdir, mkdtemp, readdir, rm, writeFile } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import { afterEach, beforeEach, expect, onTestFinished, test } from 'vitest'
import { WebSocket } from 'ws'
import { type RunningServer, startServer } from './server.ts'

let folder: string
let server: RunningServer

beforeEach(async () => {
  folder = await mkdtemp(join(tmpdir(), 'tandem-'))
  await mkdir(join(folder, 'app', 'assets'), { recursive: true })
  for (const name of ['app/index.html', 'app/sw.js', 'app/assets/main-1a2b.js', 'outside.txt']) {
    await writeFile(join(folder, name), name)
  }
  server = await startServer({ port: 0, host: '127.0.0.1', appDir: join(folder, 'app') })
})

afterEach(async () => {
  await server.close()
  await rm(folder, { recursive: true })
})

const request = (path: string, init?: RequestInit) => fetch(server.localOrigin + path, init)

test.each([
  ['/', 'app/index.html', 'no-cache'],
  ['/sw.js', 'app/sw.js', 'no-cache'],
  ['/assets/main-1a2b.js', 'app/assets/main-1a2b.js', 'public, max-age=31536000, immutable'],
  ['/healthz?from=monitor', 'ok\n', 'no-store'],
])('%s is served with its cache policy', async (path, body, policy) => {
  const response = await request(path)
  expect([response.status, await response.text()]).toEqual([200, body])
  expect(response.headers.get('cache-control')).toBe(policy)
})

test.each(['/assets/gone-9z.js', '/..%2Foutside.txt', '/%', '/%00'])(
  '%s is an uncached 404',
  async (path) => {
    const response = await request(path)
    expect([response.status, response.headers.get('cache-control')]).toEqual([404, 'no-store'])
  },
)

test('an unchanged file is not sent again, and a rebuilt one is', async () => {
  const headers = { 'If-None-Match': (await request('/')).headers.get('etag')! }
  expect((await request('/', { headers })).status).toBe(304)

  await writeFile(join(folder, 'app', 'index.html'), 'a newer and longer build')
  expect(await (await request('/', { headers })).text()).toBe('a newer and longer build')
})

test('a backwards range gets the whole file', async () => {
  const response = await request('/sw.js', { headers: { Range: 'bytes=5-2' } })
  expect([response.status, await response.text()]).toEqual([200, 'app/sw.js'])
})

test.each(['/', '/sw.js'])('%s may run no script but our own files', async (path) => {
  const policy = (await request(path)).headers.get('content-security-policy')
  expect(policy).toContain("default-src 'self';")
  expect(policy).not.toContain('script-src')
})

test('only reading is allowed', async () => {
  expect((await request('/', { method: 'POST' })).status).toBe(405)
})

test('without a mailbox, its path is a plain 404 and nothing is written', async () => {
  const before = await readdir(folder, { recursive: true })
  for (const method of ['GET', 'PUT', 'POST']) {
    const response = await request('/mailbox/notice', { method })
    expect([response.status, await response.text()]).toEqual([404, 'Not found\n'])
  }
  expect(await readdir(folder, { recursive: true })).toEqual(before)
})

async function serveOwnApp(files: string[], mailbox = join(folder, 'data')) {
  const appDir = join(folder, 'app')
  for (const name of files) {
    await mkdir(dirname(join(appDir, name)), { recursive: true })
    await writeFile(join(appDir, name), name)
  }
  const own = await startServer({ port: 0, host: '127.0.0.1', appDir, ownApp: true, mailbox })
  onTestFinished(() => own.close())
  return (path: string) => fetch(own.localOrigin + path)
}

test("a user's own app gets none of our app's policies, and cannot hide the server's paths", async () => {
  const get = await serveOwnApp(['config.json', 'mailbox'])
  const { headers } = await get('/assets/main-1a2b.js')
  expect(headers.get('cache-control')).toBe('no-cache')
  expect([...headers.keys()].filter((name) => name.endsWith('-policy'))).toEqual([])
  expect(await (await get('/config.json')).json()).toMatchObject({ servers: ['signal'], mailbox: true })
  expect((await get('/mailbox')).status).toBe(401)
})

test('dot files are not served, except under .well-known', async () => {
  const get = await serveOwnApp([
    '.env',
    '.git/config',
    'assets/.secret',
    '.well-known/a.json',
    '.well-known/.b',
  ])
  for (const path of ['/.env', '/%2Eenv', '//.env', '/.git/config', '/assets/%2esecret', '/.well-known/.b']) {
    expect((await get(path)).status, path).toBe(404)
  }
  expect((await get('/.well-known/a.json')).status).toBe(200)
})

test('a mailbox is refused where its database would be served as a file', async () => {
  await expect(serveOwnApp([], join(folder, 'app', 'data'))).rejects.toMatchObject({ code: 'invalid-option' })
  await serveOwnApp([], join(folder, 'app', '.data'))
})

test('config.json names our own signalling and no third party', async () => {
  const config = await (await request('/config.json')).json()
  expect(config).toEqual({ servers: ['signal'], iceServers: [], lanOrigin: null })

  const socket = new WebSocket(new URL(config.servers[0], server.localOrigin))
  await once(socket, 'open')
  socket.send('{"type":"ping"}')
  expect(String((await once(socket, 'message'))[0])).toBe('{"type":"pong"}')
})
