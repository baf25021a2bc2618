import { once } from 'node:events'
import { createServer } from 'node:http'
import { afterAll, beforeAll, expect, onTestFinished, test, vi } from 'vitest'
import { openGroup } from '../group/open-group.ts'
import { createSecret } from '../group/secret.ts'
import { MAX_CODES_PER_ADDRESS } from '../server/signalling/limits.ts'
import { attachSignalling } from '../server/signalling/signalling.ts'
import { startMailboxServer } from '../server/testing/mailbox.ts'
import { mount, publish } from '../server/testing/mount.ts'
import * as codes from './code/code.ts'
import { checkSymbols } from './code/symbols.ts'
import { inviteByCode, inviteByToken, joinByCode, joinByToken } from './pair-devices.ts'
import { inviteOffline, joinOffline } from './pair-offline.ts'

const http = createServer()
let signalling, servers
beforeAll(async () => {
  await once(http.listen(0, '127.0.0.1'), 'listening')
  signalling = attachSignalling(http)
  servers = [`ws://127.0.0.1:${http.address().port}/signal`]
})
afterAll(() => signalling.close().then(() => http.close()))

test('a token, pasted in its link, hands an existing group to one device', async () => {
  const secret = createSecret()
  const { invite, paired } = inviteByToken({ servers, secret, deviceName: 'Kitchen' })
  const pasted = ` Join me: https://example.test/#${invite}, thanks\n`
  expect(await joinByToken(pasted, { servers, deviceName: 'Phone' })).toEqual({ secret, peerName: 'Kitchen' })
  expect(await paired).toEqual({ secret, peerName: 'Phone' })
})

test('a removal withdraws an open invite, and the next hands over the new secret', async () => {
  const options = { servers: [(await startMailboxServer()).origin] }
  const secret = createSecret()
  const [ann, bo] = await Promise.all([0, 1].map(() => openGroup({ ...options, secret, mailbox: true })))
  onTestFinished(() => Promise.all([ann.close(), bo.close()]))
  const withdrawn = inviteByToken({ ...options, secret }).paired.catch(({ code }) => code)
  await (await bo.openStore('list')).synced()
  await ann.remove(bo.deviceId)
  expect(await withdrawn).toBe('INVITE_WITHDRAWN')

  const { invite } = inviteByToken({ ...options, secret: ann.secret() })
  expect((await joinByToken(invite, options)).secret).toBe(ann.secret())
  expect(ann.secret()).not.toBe(secret)
})

test('a code pairs only the device whose check is confirmed', async () => {
  const [confirm, onCheck] = [vi.fn().mockReturnValueOnce(false).mockResolvedValue(true), vi.fn()]
  const { code, paired } = inviteByCode({ servers, confirm })
  await expect(joinByCode(code, { servers, onCheck })).rejects.toMatchObject({ code: 'CODE_REFUSED' })
  const joined = await joinByCode(`Code: ${code.slice(0, 3)}-${code.slice(3)}`, { servers, onCheck })
  expect(joined.secret).toBe((await paired).secret)
  expect(confirm.mock.calls).toEqual(onCheck.mock.calls)
  expect(checkSymbols(onCheck.mock.lastCall[0])).toHaveLength(5)
})

test('each number of a check has its symbol, in an order that the protocol fixes', () => {
  const symbols = ['0 1 2 3 4', '5 6 7 8 9', '10 11 12 13 14', '15 0 0 0 0']
    .flatMap(checkSymbols)
    .slice(0, 16)
  expect(symbols.map(({ name }) => name).join(' ')).toBe(
    'sun moon star heart house tree fish key flag boat cup bell crown eye note bolt',
  )
  expect(new Set(symbols.map(({ path }) => path)).size).toBe(16)
})

test('the 121st code from one address is an error on both sides, and a token still pairs', async () => {
  const server = await mount()
  const neighbour = await server.connect()
  for (let used = 0; used < MAX_CODES_PER_ADDRESS; used++) neighbour.send(publish(`code:${100_000 + used}`))
  await neighbour.received()

  const options = { servers: [server.url], confirm: () => true, onCheck: () => {} }
  // A fresh code is one of those 120 once in 8,000 times.
  vi.spyOn(codes, 'createCode').mockReturnValueOnce('999999')
  const { code, paired } = inviteByCode(options)
  await expect(paired).rejects.toMatchObject({ code: 'TOO_MANY_CODES' })
  await expect(joinByCode(code, options)).rejects.toMatchObject({ code: 'TOO_MANY_CODES' })
  expect(await server.get('/metrics')).toContain('{cause="codes"} 2\n')
  expect(await joinByToken(inviteByToken(options).invite, options)).toHaveProperty('secret')
})

test('an offer ends when its signal aborts', async () => {
  const controller = new AbortController()
  const { paired } = inviteByToken({ servers, signal: controller.signal })
  controller.abort()
  await expect(paired).rejects.toMatchObject({ code: 'ABORTED' })
})

test.each([
  ['BAD_OPTION', () => inviteByToken({ servers: [] })],
  ['BAD_OPTION', () => inviteByCode({ servers })],
  ['BAD_OPTION', () => inviteByToken({ servers, onProgress: 'yes' })],
  ['BAD_OPTION', () => inviteByToken({ servers, signal: new AbortController() })],
  ['BAD_OPTION', () => checkSymbols('1 2 3 4 16')],
  ['INVITE_CUT_OFF', () => joinByToken('https://example.test/a/long/path#Zm9vYmFyQmF6UXV1eDEy', { servers })],
  ['INVITE_GARBLED', () => joinByToken('https://example.test/a/long/path', { servers })],
  ['NO_WEBRTC', () => inviteOffline()],
  ['BAD_SECRET', () => inviteOffline({ secret: 'password' })],
  ['CODE_FOREIGN', () => joinOffline(undefined)],
  ['BAD_SECRET', () => inviteByToken({ servers, secret: 'password' })],
  ['INVITE_CUT_OFF', () => joinByToken('abc', { servers })],
  ['CODE_MALFORMED', () => joinByCode('12345', { servers, onCheck: () => {} })],
])('%s for bad call %#', async (code, call) => {
  await expect((async () => call())()).rejects.toMatchObject({ code })
})
