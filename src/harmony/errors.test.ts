import { expect, test } from 'vitest'
import { BusinessError } from '../entries/harmony.ts'
import { networkPerTest } from './testing/harmony-devices.ts'

const open = networkPerTest()

test.each([
  [401, (store) => store.put()],
  [15100004, (store) => store.get('absent')],
  [15100004, (store) => new Promise((_, reject) => store.get('absent', reject))],
  [15100000, (store) => store.restoreEx({ fileName: 'absent' })],
  ['', (store) => store.commit()],
])('an error is a BusinessError whose JSON is only the code %j: %s', async (code, call) => {
  const { store } = await open('alice')
  const error = await Promise.resolve(store)
    .then(call)
    .catch((thrown) => thrown)
  expect(JSON.stringify(error)).toBe(JSON.stringify({ code }))
  expect(error).toBeInstanceOf(BusinessError)
  expect(String(error)).toMatch(/^BusinessError: \w/)
})
