import { expect, test } from 'vitest'
import { systemClock } from '../../base/clock.ts'
import { Replica } from '../../store/replica.ts'
import { memoryStorage } from '../../store/storage/memory.ts'
import { readMessages, sendMessage } from './messages.ts'

const open = () =>
  Replica.open({ name: 'chat', clock: systemClock, deviceId: 'a', now: () => 1, storage: memoryStorage() })
const texts = (store) => readMessages(store.entries()).map(({ text }) => text)

test('a device keeps its last hundred messages, and overwrites nobody else’s', async () => {
  const store = await open()
  sendMessage(store, 'bob', 'first', 0)
  for (let n = 0; n < 250; n++) sendMessage(store, 'alice', `${n}`, 0)
  expect(store.entries()).toHaveLength(101)
  expect(texts(store)).toEqual(['first', ...Array.from({ length: 100 }, (_, n) => `${150 + n}`)])
})

test('an answer follows its question though its clock is behind', async () => {
  const store = await open()
  sendMessage(store, 'bob', 'question', 86_400_000)
  sendMessage(store, 'alice', 'answer', 0)
  expect(texts(store)).toEqual(['question', 'answer'])
})

test('blank, overlong and malformed messages are left out', async () => {
  const store = await open()
  sendMessage(store, 'alice', '  ', 0)
  await store.put('bob/0', { order: 1, text: 'x'.repeat(501) })
  await store.put('bob/1', null)
  expect(texts(store)).toEqual([])
})
