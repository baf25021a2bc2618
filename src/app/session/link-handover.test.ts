import { expect, test, vi } from 'vitest'
import { LinkHandover } from './link-handover.ts'

const newLink = () => ({ close: vi.fn() })

test('a link is taken once, and only by its own group', () => {
  const [handover, link] = [new LinkHandover(), newLink()]
  handover.put('ours', link)
  expect(handover.take('theirs')).toBeUndefined()
  expect(handover.take('ours')).toBe(link)
  expect(handover.take('ours')).toBeUndefined()
})

test('a newer link closes one that is still waiting, but not one that was taken', () => {
  const [handover, taken, replaced, last] = [new LinkHandover(), newLink(), newLink(), newLink()]
  handover.put('first', taken)
  handover.take('first')
  handover.put('second', replaced)
  handover.put('third', last)
  expect([taken, replaced, last].map(({ close }) => close.mock.calls.length)).toEqual([0, 1, 0])
  expect(handover.take('second')).toBeUndefined()
})
