import { expect, test } from 'vitest'
import { meet, openAlone } from '../session/testing/stores.ts'
import { CUT, KEPT_MESSAGES, MAX_MESSAGE_LENGTH, MessageList, sendMessage } from './messages.ts'

async function chatOf(person, deviceId = `device-${person}`) {
  const shared = await (await openAlone(deviceId)).openShared('chat')
  const list = new MessageList(shared.store)
  list.subscribe(() => {})
  const self = { person, deviceId }
  return {
    ...shared,
    list,
    texts: () => list.all().map(({ text }) => text),
    say: (text, more = {}) =>
      sendMessage(shared.store, text, {
        self,
        to: [],
        now: 0,
        messages: list.all(),
        isWaiting: () => false,
        ...more,
      }),
  }
}

const numbers = (length) => Array.from({ length }, (_, n) => `${n}`)

test('all of 103 messages that were sent apart arrive, in order', async () => {
  const [ann, ben] = [await chatOf('ann'), await chatOf('ben')]
  for (const text of numbers(103)) ann.say(text)
  meet(ann, ben)
  expect(ben.texts()).toEqual(numbers(103))
})

test('two devices and two tabs of one person, writing at one instant, overwrite nothing', async () => {
  const all = [
    await chatOf('ann', 'ann-phone'),
    await chatOf('ann', 'ann-phone'),
    await chatOf('ann', 'ann-laptop'),
  ]
  all.forEach((chat, n) => chat.say(`${n}`))
  meet(...all)
  expect(all[0].texts().sort()).toEqual(numbers(3))
  for (const chat of all) expect(chat.texts()).toEqual(all[0].texts())
})

test('an answer follows its question though its clock is behind, and keeps its own time', async () => {
  const [ann, ben] = [await chatOf('ann'), await chatOf('ben')]
  ben.say('question', { now: 86_400_000 })
  meet(ann, ben)
  ann.say('answer', { now: 5 })
  expect(ann.list.all()).toMatchObject([{ text: 'question' }, { text: 'answer', time: 5 }])
})

test('release 1’s messages keep their authors and their place', async () => {
  const ann = await chatOf('device-ann')
  await ann.store.put('device-ben/7', { order: 20, text: 'second' })
  await ann.store.put('device-ann/0', { order: 10, text: 'first' })
  ann.say('third')
  expect(ann.list.all().map(({ author, text }) => `${author}: ${text}`)).toEqual([
    'device-ann: first',
    'device-ben: second',
    'device-ann: third',
  ])
})

test('a blank or overlong message is refused, not cut, and a malformed one is left out', async () => {
  const ann = await chatOf('ann')
  expect([ann.say('  '), ann.say('x'.repeat(MAX_MESSAGE_LENGTH + 1))]).toEqual([false, false])
  const sound = { author: 'ben', order: 1, time: 1, to: [], text: 'x' }
  const faults = [{ text: 'x'.repeat(MAX_MESSAGE_LENGTH + 1) }, { time: 9e15 }, { to: 'ann' }, { order: '1' }]
  for (const [n, fault] of faults.entries()) await ann.store.put(`message/ben/${n}`, { ...sound, ...fault })
  await ann.store.put('device-ben/1', null)
  expect(ann.texts()).toEqual([])
})

test('a long chat is cut to its newest messages and says so, but spares one that is waiting', async () => {
  const ann = await chatOf('ann')
  await ann.store.transact((writes) => {
    for (const text of numbers(KEPT_MESSAGES + 498))
      writes.put(`message/ben/${text}`, { author: 'ben', order: Number(text), time: 1, to: [], text })
  })
  ann.say('nearly')
  expect([ann.texts().length, ann.store.get(CUT)]).toEqual([KEPT_MESSAGES + 499, undefined])
  ann.say('last', { isWaiting: ({ text }) => text === '3' })
  expect([ann.texts().length, ann.store.get(CUT)]).toEqual([KEPT_MESSAGES + 1, true])
  expect([...ann.texts().slice(0, 2), ann.texts().at(-1)]).toEqual(['3', '500', 'last'])
})

test('a change of another key leaves the list the same object', async () => {
  const ann = await chatOf('ann')
  ann.say('hello')
  const before = ann.list.all()
  await ann.store.put('got/ben/ben', {})
  expect(ann.list.all()).toBe(before)
})
