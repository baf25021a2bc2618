import { afterEach, beforeEach, expect, test, vi } from 'vitest'
import { MESSAGE_LANE } from '../../sync/reserved.ts'
import { Messages } from './messages.ts'
import { Household, pass } from '../testing/household.ts'

let home
beforeEach(() => {
  vi.useFakeTimers()
  home = new Household()
})
afterEach(() => vi.useRealTimers())

async function listener(name) {
  const { group, id } = await home.open(name)
  const heard = []
  const stop = group.onMessage('wave', (value, from) => heard.push([value, from]))
  return { group, id, heard, stop }
}

test('a message reaches those online now, in order, and nobody later', async () => {
  const [ann, bo, cy] = [await listener('ann'), await listener('bo'), await listener('cy')]
  await pass(1000)
  const bytes = new Uint8Array(200_000).fill(7)
  ann.group.send('wave', bytes)
  ann.group.send('wave', { hand: null }, { to: bo.id })
  ann.group.send('wave', null, { to: [cy.id, 'gone-for-good'] })
  ann.group.send('other topic', 1)
  await pass(2000)
  const late = await listener('late')
  cy.stop()
  bo.group.send('wave', 'last', { to: cy.id })
  await pass(2000)
  expect(bo.heard).toEqual([
    [bytes, ann.id],
    [{ hand: null }, ann.id],
  ])
  expect(cy.heard).toEqual([
    [bytes, ann.id],
    [null, ann.id],
  ])
  expect([ann.heard, late.heard]).toEqual([[], []])
})

test.each([
  ['BAD_TOPIC', ['', 1]],
  ['BAD_TOPIC', ['x'.repeat(257), 1]],
  ['INVALID_VALUE', ['wave', undefined]],
  ['VALUE_TOO_LARGE', ['wave', new Uint8Array(5_000_000)]],
  ['BAD_OPTION', ['wave', 1, { to: { id: 'device-bo' } }]],
  ['BAD_OPTION', ['wave', 1, 'device-bo']],
  ['BAD_OPTION', ['wave', 1, ['device-bo']]],
])('send() throws %s (%#)', async (code, args) => {
  const { group } = await listener('ann')
  expect(() => group.send(...args)).toThrow(expect.objectContaining({ code }))
})

test('a message that is cut short or is not JSON is refused', () => {
  const [messages, heard, send] = [new Messages(), vi.fn(), vi.fn()]
  messages.listen('wave', heard)
  messages.send([{ greeting: { id: 'bo' }, best: { send } }], 'wave', { a: 1 })
  const [[lane, bytes]] = send.mock.calls
  for (let length = 0; length < bytes.length; length++)
    expect(() => messages.receive('bo', bytes.slice(0, length))).toThrow(Error)
  messages.receive('bo', bytes)
  expect([lane, heard.mock.calls]).toEqual([MESSAGE_LANE, [[{ a: 1 }, 'bo']]])
})
