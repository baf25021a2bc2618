import { once } from 'node:events'
import { mkdtemp, readdir, rm, writeFile } from 'node:fs/promises'
import { createServer } from 'node:http'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { encodeQR } from 'qr'
import { afterEach, beforeEach, expect, onTestFinished, test, vi } from 'vitest'
import { boundAddress } from '../../server/origins.ts'
import { mount } from '../../server/testing/mount.ts'
import { hasRedis, startRedis } from '../../server/testing/redis.ts'
import { temporaryFolder } from '../../testing/folders.ts'
import { banner, requestOf } from './serve.ts'
import { startCommand } from './testing/terminal.ts'

let appDir: string

beforeEach(async () => {
  appDir = await mkdtemp(join(tmpdir(), 'tandem-'))
  await writeFile(join(appDir, 'index.html'), 'the app')
})

afterEach(() => rm(appDir, { recursive: true }))

const tandem = (...args: string[]) => startCommand(args, { appDir })

test('serves at the address that it prints until it is asked to stop', async () => {
  const { stdout, exitCode, terminal } = tandem('serve', '--port', '0', '--host', '127.0.0.1')
  const printed: string = await vi.waitUntil(stdout, 10_000)
  const [origin] = printed.match(/http:\S+/)!
  expect(printed).toContain('Other devices cannot reach it')
  expect(await (await fetch(origin)).text()).toBe('the app')

  terminal.stop()
  expect(await exitCode).toBe(0)
  await expect(fetch(origin)).rejects.toThrow('fetch failed')
})

test("serves a user's own app, and keeps a mailbox", async () => {
  const [own, mailbox] = [temporaryFolder(), temporaryFolder()]
  await writeFile(join(own, 'index.html'), 'my app')
  const { stdout, exitCode, terminal } = tandem(
    'serve',
    '--port=0',
    '--host=127.0.0.1',
    '--static',
    own,
    '--mailbox',
    mailbox,
  )
  const [origin] = (await vi.waitUntil(stdout, 10_000)).match(/http:\S+/)!
  const page = await fetch(origin)
  expect([await page.text(), page.headers.get('content-security-policy')]).toEqual(['my app', null])
  expect(await readdir(mailbox)).not.toEqual([])
  terminal.stop()
  expect(await exitCode).toBe(0)
})

test('says so when --static names no folder', async () => {
  const { stderr, exitCode } = tandem(
    'serve',
    '--port=0',
    '--host=127.0.0.1',
    '--static',
    join(appDir, 'index.html'),
  )
  expect(await exitCode).toBe(1)
  expect(stderr()).toContain('--static names a folder')
})

test('the banner gives the LAN address in words and as a QR code', () => {
  const lanOrigin = 'http://192.168.1.20:8080'
  const printed = banner({ localOrigin: 'http://localhost:8080', lanOrigin })
  expect(printed).toContain(lanOrigin)
  expect(printed).toContain(encodeQR(lanOrigin, 'ascii'))
})

test.each([[['--help']], [['serve', '-h']]])('%j prints the usage', async (args) => {
  const { stdout, exitCode } = tandem(...args)
  expect(await exitCode).toBe(0)
  expect(stdout()).toContain('tandem serve')
})

test.each([
  [[], 'Name a command'],
  [['sevre'], "Unknown command 'sevre'"],
  [['serve', '--prot', '1'], "Unknown option '--prot'"],
  [['serve', '--port', '80a'], '--port must be a number'],
  [['serve', '--port', '65536'], '--port must be a number'],
  [['serve', '--host', ''], '--host must not be empty'],
  [['serve', '--cert', 'site.crt'], '--cert and --key go together'],
  [['serve', '--redis', 'localhost'], 'A Redis URL looks like'],
  [['serve', '--stun', 'http://localhost'], 'A STUN URL looks like'],
  [['serve', '--turn', 'turn:localhost'], '--turn needs'],
  [['serve', 'now'], 'Too many arguments'],
  [['--port', '80a', 'serve'], '--port must be a number'],
  [['serve', '--mailbox', 'redis'], '--mailbox redis needs --redis'],
  [['serve', '--mailbox', ''], 'The mailbox is a folder'],
  [['serve', '--static', ''], '--static must not be empty'],
])('%j is refused with "%s"', async (args, message) => {
  const { stderr, exitCode } = tandem(...args)
  expect(await exitCode).toBe(2)
  expect(stderr()).toContain(message)
})

test('says so when the port is taken', async () => {
  const occupant = createServer().listen(0, '127.0.0.1')
  onTestFinished(() => void occupant.close())
  await once(occupant, 'listening')
  const { port } = boundAddress(occupant)

  const { stderr, exitCode } = tandem('serve', '--port', String(port), '--host', '127.0.0.1')
  expect(await exitCode).toBe(1)
  expect(stderr()).toContain(`Port ${port} is taken`)
})

test('says so when the app has not been built', async () => {
  await rm(join(appDir, 'index.html'))
  const { stderr, exitCode } = tandem('serve', '--port', '0', '--host', '127.0.0.1')
  expect(await exitCode).toBe(1)
  expect(stderr()).toContain('npm run build')
})

test.runIf(hasRedis)(
  'the Redis password comes from the environment, and a wrong one is named but not shown',
  async () => {
    const { url } = await startRedis('--requirepass', 'p@ss/%41')
    const open = (password: string) =>
      mount(requestOf({ port: '0', host: '127.0.0.1', redis: url }, { TANDEM_REDIS_PASSWORD: password }))
    expect(await (await open('p@ss/%41')).get('/metrics')).toContain('tandem_redis_up 1')
    const error = await open('swordfish').catch((reason) => reason)
    expect(error).toMatchObject({ code: 'redis-unreachable', message: expect.stringContaining('WRONGPASS') })
    expect(error.message).not.toContain('swordfish')
  },
)
