import { afterEach, beforeEach, expect, test, vi } from 'vitest'
import { Household, pass, soon } from '../../group/testing/household.ts'
import { MessageList, sendMessage } from './messages.ts'
import { followChat, markRead, progressIn } from './receipts.ts'

let house: Household
beforeEach(() => {
  vi.useFakeTimers()
  house = new Household()
})
afterEach(() => vi.useRealTimers())

/** A name that was opened before is the same device, restarted. `ann2` is Ann's second. */
async function open(name, options = {}) {
  const { store, group, id } = await house.phone(name, options)
  const self = { person: name.replace('2', ''), deviceId: id }
  const counts: number[] = []
  const stop = followChat(store, self, (count) => counts.push(count))
  const messages = () => new MessageList(store).all()
  await pass(5000)
  return {
    store,
    counts,
    unread: () => counts.at(-1),
    read: () => markRead(store, self, messages()),
    say: (to, now = Date.now()) =>
      sendMessage(store, 'hello', { self, to, now, messages: messages(), isWaiting: () => false }),
    progress: (others, former = []) =>
      messages()
        .filter(({ author }) => author === self.person)
        .map(progressIn(store, self, { others, former })),
    states(others = ['ben'], former = []) {
      return this.progress(others, former).map(({ state }) => state)
    },
    async close() {
      await pass(5000)
      stop()
      await soon(group.close())
    },
  }
}

async function visit(name, act = (_device) => {}, options = {}) {
  const device = await open(name, options)
  act(device)
  await device.close()
  return device
}

test('a message waits, is sent and is delivered, and a restart with no server changes none of that', async () => {
  const offline = { mailbox: false }
  await visit('ann', (ann) => ann.say(['ben']))
  await visit('ben')
  await visit('ann', (ann) => ann.say(['ben']))
  await visit('ann', (ann) => ann.say(['ben']), offline)
  expect((await visit('ann', undefined, offline)).states()).toEqual(['delivered', 'sent', 'waiting'])
  expect((await visit('ann')).states()).toEqual(['delivered', 'sent', 'sent'])
  await visit('ben')
  expect((await visit('ann')).states()).toEqual(['delivered', 'delivered', 'delivered'])
})

test('with no mailbox a message waits until both are online, and one’s own second device only makes it sent', async () => {
  const options = { mailbox: false }
  const ann = await open('ann', options)
  ann.say(['ben'])
  await pass(60_000)
  expect(ann.states()).toEqual(['waiting'])
  const laptop = await open('ann2', options)
  expect([ann.states(), laptop.states()]).toEqual([['sent'], ['sent']])
  await open('ben', options)
  expect([ann.states(), laptop.states()]).toEqual([['delivered'], ['delivered']])
})

test('in a larger room it is delivered once all have it, leaving out who has left or came later', async () => {
  await visit('ann', (ann) => ann.say(['ben', 'cy']))
  await visit('ben')
  const ann = await visit('ann')
  expect(ann.progress(['ben', 'cy'])).toEqual([{ state: 'sent', reached: 1, of: 2 }])
  expect(ann.states(['ben', 'dee'], ['cy'])).toEqual(['delivered'])
  expect(ann.states([], ['ben', 'cy'])).toEqual(['delivered'])
  await visit('cy')
  expect((await visit('ann')).states(['ben', 'cy'])).toEqual(['delivered'])
})

test('the unread count is reported at once, survives a restart, and is shared by a person’s devices', async () => {
  await visit('ann', (ann) => [ann.say(['ben']), ann.say(['ben'])])
  expect((await visit('ben')).counts).toEqual([0, 2])
  expect((await visit('ben', undefined, { mailbox: false })).counts).toEqual([2])
  expect((await visit('ben2', (laptop) => laptop.read())).counts).toEqual([0, 2, 0])
  expect((await visit('ben')).counts).toEqual([2, 0])
  expect((await visit('ann')).counts).toEqual([0])
})

test('a message that arrives late counts, though later ones have been read', async () => {
  await visit('cy', (cy) => cy.say(['ben'], 1), { mailbox: false })
  await visit('ann', (ann) => ann.say(['ben']))
  expect((await visit('ben', (ben) => ben.read())).unread()).toBe(0)
  await visit('cy')
  expect((await visit('ben')).unread()).toBe(1)
})

test('history is not news, but what someone wrote after one came is, before they knew of it', async () => {
  await visit('ann', (ann) => [
    ann.say(['ben']),
    ann.store.put('device-ann/0', { order: Date.now() + 1e6, text: 'old' }),
  ])
  expect((await visit('cy')).unread()).toBe(0)
  await visit('ann', (ann) => ann.say(['ben']))
  expect((await visit('cy')).unread()).toBe(1)
})

test('receipts settle, whatever a peer has put in their place', async () => {
  const [ann, ben] = [await open('ann'), await open('ben')]
  for (const [n, value] of [null, 'x', Uint8Array.of(1), { 'device-ann': '9' }, [1]].entries())
    for (const kind of ['got', 'read', 'joined']) void ann.store.put(`${kind}/ben/${n}`, value)
  ann.say(['ben'])
  await pass(20_000)
  const changes = vi.fn()
  ben.store.subscribe(changes)
  await pass(600_000)
  expect([ben.unread(), ann.states(), changes.mock.calls]).toEqual([1, ['delivered'], []])
})
