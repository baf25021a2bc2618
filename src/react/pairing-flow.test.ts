import { beforeEach, expect, test } from 'vitest'
import { internalOf } from '../group/internal.ts'
import { createSecret } from '../group/secret.ts'
import { joinByToken } from '../pairing/pair-devices.ts'
import { startMailboxServer } from '../server/testing/mailbox.ts'
import { IDLE } from './pairing-flow.ts'
import { openTab, until } from './testing/tab.ts'

let servers
beforeEach(async () => {
  servers = [(await startMailboxServer()).origin]
})

const device = (deviceName, more = {}) => openTab({ servers, mailbox: true, deviceName, ...more })
const secretIn = ({ keeper }) => keeper.held.group.secret()

async function pair(inviter, joiner) {
  inviter.flow.invite()
  joiner.flow.join(`Join me: https://example.test/#${await inviter.shown()}`)
  await Promise.all([inviter.reaches('paired'), joiner.reaches('paired')])
  for (const each of [joiner, inviter]) await (await each.list()).synced()
}

async function askByCode(inviter, joiner) {
  joiner.flow.join((await inviter.shown()).replace(/^.../, '$& '))
  await inviter.reaches('confirming')
  await until(joiner.flow, () => joiner.flow.state.symbols.length)
}

test('a token pairs, and a second tap on either side changes nothing, during or after', async () => {
  const [ann, bo] = [device('Ann'), device('Bo')]
  ann.flow.invite()
  const token = await ann.shown()
  ann.flow.invite('token')
  expect(ann.flow.state.shown).toEqual({ kind: 'token', text: token })
  bo.flow.join(token)
  bo.flow.join(` ${token}\n`)
  expect(await ann.reaches('paired')).toEqual({ ...IDLE, step: 'paired', peerName: 'Bo' })
  await bo.reaches('paired')
  expect(secretIn(bo)).toBe(secretIn(ann))

  bo.flow.join(token)
  expect(bo.flow.state).toEqual({ ...IDLE, step: 'paired', peerName: 'Ann' })
  ann.flow.invite()
  expect(await ann.shown()).not.toBe(token)
})

test('a typed code shows the same symbols on both, and only a plain yes lets the joiner in', async () => {
  const [ann, bo] = [device('Ann'), device('Bo')]
  ann.flow.invite('code')
  await askByCode(ann, bo)
  expect(ann.flow.state.symbols).toHaveLength(5)
  expect(bo.flow.state.symbols).toEqual(ann.flow.state.symbols)
  ann.flow.confirm({ type: 'click' })
  expect((await bo.reaches('failed')).error.code).toBe('CODE_REFUSED')
  expect(ann.flow.state).toMatchObject({ step: 'inviting', symbols: [] })

  await askByCode(ann, bo)
  ann.flow.confirm(true)
  await Promise.all([ann.reaches('paired'), bo.reaches('paired')])
  expect(secretIn(bo)).toBe(secretIn(ann))
})

test('the question goes away when the joiner gives up', async () => {
  const [ann, bo] = [device('Ann'), device('Bo')]
  ann.flow.invite('code')
  await askByCode(ann, bo)
  bo.flow.cancel()
  expect(await ann.reaches('inviting')).toMatchObject({ symbols: [], shown: { kind: 'code' } })
  expect(bo.flow.state).toBe(IDLE)
})

test.each([
  ['CODE_MALFORMED', {}, (flow) => flow.join('12345')],
  ['CODE_MALFORMED', {}, (flow) => flow.join(null)],
  ['BAD_OPTION', {}, (flow) => flow.invite({ type: 'click' })],
  ['BAD_OPTION', { servers: [] }, (flow) => flow.invite()],
  ['BAD_OPTION', { secret: createSecret() }, (flow) => flow.join('123456')],
  ['NO_WEBRTC', {}, (flow) => flow.invite('offline')],
])('a mistake is the error %s, and never thrown (%#)', async (code, options, act) => {
  const ann = device('Ann', options)
  act(ann.flow)
  expect((await ann.reaches('failed')).error.code).toBe(code)
})

test("entering one's own code keeps the invite open", async () => {
  const ann = device('Ann')
  ann.flow.invite('code')
  ann.flow.join(await ann.shown())
  expect(ann.flow.state).toMatchObject({ step: 'inviting', error: { code: 'INVITE_OWN' } })
})

test("one's own link, opened in another tab, is refused and still lets a guest in", async () => {
  const [ann, bo] = [device('Ann'), device('Bo')]
  const tab = openTab(ann.keeper.options, ann.storage)
  ann.flow.invite()
  tab.flow.join(await ann.shown())
  expect((await tab.reaches('failed')).error.code).toBe('INVITE_OWN')
  await pair(ann, bo)
})

test('signing out ends a join that waits for the inviter', async () => {
  const [ann, bo] = [device('Ann'), device('Bo')]
  ann.flow.invite('code')
  await askByCode(ann, bo)
  await bo.keeper.held.group.erase()
  expect(bo.flow.state).toBe(IDLE)
  await ann.reaches('inviting')
})

test.each([
  ['signing out', (tab) => tab.keeper.held.group.erase()],
  ['an unmount', (tab) => tab.close()],
])('%s withdraws an open invite', async (_, end) => {
  const ann = device('Ann')
  ann.flow.invite()
  const token = await ann.shown()
  await end(ann)
  expect(ann.flow.state).toBe(IDLE)
  const giveUp = new AbortController()
  const onProgress = (progress) => progress === 'no-answer' && giveUp.abort()
  await expect(joinByToken(token, { servers, onProgress, signal: giveUp.signal })).rejects.toMatchObject({
    code: 'ABORTED',
  })
})

test('a removal fails the open invite, and the removed device cannot invite but can be invited again', async () => {
  const [ann, bo] = [device('Ann'), device('Bo')]
  await pair(ann, bo)
  ann.flow.invite()
  await ann.shown()
  await ann.keeper.held.group.remove(bo.keeper.held.group.deviceId)
  expect((await ann.reaches('failed')).error.code).toBe('INVITE_WITHDRAWN')
  await until(bo.keeper, () => bo.keeper.held.group.status().removed)
  bo.flow.invite()
  expect((await bo.reaches('failed')).error.code).toBe('REMOVED')

  await (await bo.list()).put('milk', 2)
  await pair(ann, bo)
  expect(bo.keeper.held.group.status().removed).toBe(false)
  const list = await ann.list()
  await until(list, () => list.get('milk'))
})

test('a device that signs out and joins again at once has the data, and outlasts a later removal', async () => {
  const [ann, bo, cy] = [device('Ann'), device('Bo'), device('Cy')]
  await (await ann.list()).put('milk', 2)
  await pair(ann, bo)
  await pair(ann, cy)
  const erased = bo.keeper.held.group.erase()
  await bo.reaches('idle')
  await pair(ann, bo)
  await erased
  await ann.keeper.held.group.remove(cy.keeper.held.group.deviceId)
  await until(bo.keeper, () => secretIn(bo) === secretIn(ann))
  expect((await bo.list()).get('milk')).toBe(2)
})

test('the others see a new name, and remember it', async () => {
  const [ann, bo] = [device('Ann'), device('Bo')]
  await pair(ann, bo)
  bo.keeper.configure({ ...bo.keeper.options, deviceName: 'Kitchen' })
  await until(ann.keeper, () => ann.keeper.held.group.members()[0].name === 'Kitchen')
  // So far only the greeting has told it. Closing does not wait for the list of members to sync.
  await internalOf(await bo.keeper.opened()).synced()
  await bo.close()
  await until(ann.keeper, () => ann.keeper.held.group.members()[0].path === 'none')
  expect(ann.keeper.held.group.members()).toMatchObject([{ name: 'Kitchen' }])
})
