import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { createSecret } from '../../group/secret.ts'
import { createInvite, deriveInvite } from '../../pairing/invite/token.ts'
import { temporaryFolder } from '../../testing/folders.ts'
import { Folder, readServer } from './folder.ts'
import { findMember, readInvitation } from './members.ts'
import { startCommand } from './testing/terminal.ts'

const TOKEN = createInvite()
const DASHED = Array.from({ length: 1000 }, (_, at) => deriveInvite(Buffer.from(`${at}`))).find((token) =>
  token.startsWith('-'),
)
const MEMBERSHIP = {
  secret: createSecret(),
  server: 'http://localhost',
  deviceId: 'device-ann',
  deviceName: 'Ann',
}

test.each('init invite join put get delete ls watch export import members remove keep'.split(' '))(
  '%s has help, with --dir and --json',
  async (name) => {
    const { stdout, exitCode } = startCommand([name, '--help'])
    expect(await exitCode).toBe(0)
    expect(stdout()).toMatch(new RegExp(`^Usage: tandem ${name}[^]*--dir[^]*--json`))
  },
)

test.each([
  [['init'], 2, "Required option '--server"],
  [['init', '--server', 'localhost:8080'], 2, 'a whole address'],
  [['init', '--server', 'http://ann:swordfish@localhost'], 2, 'no name or password'],
  [['init', '--server', 'http://localhost', '--keep-group'], 1, 'holds no group'],
  [['get', 'shopping'], 2, "Missing required argument 'key'"],
  [['get', 'shopping', 'milk'], 1, 'holds no group'],
  [['--timeout', '5', '--json', 'get', 'shopping', 'milk'], 1, 'holds no group'],
  [['ls', '--dir', ''], 2, 'must not be empty'],
  [['ls', '--timeout', 'soon'], 2, 'number of seconds'],
  [['put', 'shopping', 'milk', 'two', 'pints'], 2, 'Too many arguments'],
  [['put', 'shopping', 'milk'], 2, 'There is no value'],
  [['put', 'shopping', '', '2'], 1, 'A key must be'],
  [['put', 'shopping', 'milk', '-2', '--json'], 1, 'holds no group'],
  [['put', 'shopping', 'milk', 'two', '--json'], 1, 'The value is not JSON'],
  [['put', 'shopping', 'milk', '2', '--file', 'photo'], 2, 'not both'],
  [['put', 'shopping', 'milk', '--file', 'no-such-file'], 1, 'Cannot read no-such-file'],
  [['import'], 1, 'Standard input is empty'],
  [['join', '123', '456'], 2, "Name the group's server"],
  [['join', DASHED, '--json'], 2, "Name the group's server"],
  [['join', '12345'], 2, 'not a whole token'],
  [['join', TOKEN.slice(0, -3)], 1, 'cut off'],
  [['remove', '-hAAAAAAAAAAAAAA'], 1, 'holds no group'],
  [['\x1b[2J'], 2, "Unknown command '\\u001b[2J'"],
])('%j ends with %i and "%s", and makes no folder', async (args, code, message) => {
  const dir = join(temporaryFolder(), 'device')
  const { stdout, stderr, exitCode } = startCommand(args, { env: { TANDEM_DIR: dir }, input: '' })
  expect([await exitCode, stdout(), stderr()]).toEqual([code, '', expect.stringContaining(message)])
  expect(existsSync(dir)).toBe(false)
})

test.each([
  ['EPIPE', 0, ''],
  ['ENOSPC', 1, 'tandem: Cannot write the output: ENOSPC\n'],
])('output that fails with %s ends with %i', async (code, expected, message) => {
  const dir = temporaryFolder()
  await new Folder(dir).save(MEMBERSHIP, undefined)
  const { streams, stderr, exitCode } = startCommand(['export', '--offline', '--dir', dir])
  streams.stdout._write = (_chunk, _encoding, done) => done(Object.assign(new Error(code), { code }))
  expect([await exitCode, stderr()]).toEqual([expected, message])
})

test('of two groups that are saved at once, the first stays', async () => {
  const dir = temporaryFolder()
  await new Folder(dir).save(MEMBERSHIP, undefined)
  await expect(new Folder(dir).save({ ...MEMBERSHIP, secret: createSecret() }, undefined)).rejects.toThrow(
    'already holds',
  )
  expect(await new Folder(dir).membership()).toEqual(MEMBERSHIP)
})

test.each([
  [' HTTP://LocalHost:8080/\r', 'http://localhost:8080'],
  ['https://example.test/games//?from=chat#/settings', 'https://example.test/games'],
  ['ws://localhost:8080/', 'ws://localhost:8080/signal'],
  ['wss://example.test/signal/', 'wss://example.test/signal'],
])('the server %j is %s', (typed, server) => expect(readServer(typed)).toBe(server))

test.each([
  [`${TOKEN}\r\n`, 'http://a.test', 'token', TOKEN, 'http://a.test'],
  [`Play with me: <https://b.test/app/#/join/${TOKEN}>.`, undefined, 'token', TOKEN, 'https://b.test/app'],
  [`https://b.test/#/join/${TOKEN}?from=chat`, 'http://a.test', 'token', TOKEN, 'http://a.test'],
  ['012-345', 'http://a.test', 'code', '012345', 'http://a.test'],
])('the invitation %j with --server %s is understood', (text, flag, kind, value, server) => {
  expect(readInvitation(text, flag)).toEqual({ kind, value, server })
})

test('a device is found by its id, or by a name that is its alone', () => {
  const members = [
    { id: 'a', name: 'b' },
    { id: 'b', name: 'phone' },
    { id: 'c', name: 'phone' },
    { id: 'd', name: 'laptop' },
    { id: 'e', name: '' },
  ]
  expect(['b', 'laptop'].map((device) => findMember(members, device).id)).toEqual(['b', 'd'])
  expect(() => findMember(members, 'phone')).toThrow('Several devices')
  expect(() => findMember(members, '')).toThrow('No other device')
})
