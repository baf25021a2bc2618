import { expect, onTestFinished, test, vi } from 'vitest'
import { Emitter } from './emitter.ts'

test('a function counts once, and is called after emit has returned', async () => {
  const [emitter, listener] = [new Emitter(), vi.fn()]
  emitter.add(listener)
  emitter.add(listener)
  emitter.emit('event')
  expect(listener).not.toHaveBeenCalled()
  await Promise.resolve()
  expect(listener.mock.calls).toEqual([['event']])
})

test('an event reaches only those who listen both when it is emitted and when it is delivered', async () => {
  const [emitter, kept, removed, late] = [new Emitter(), vi.fn(), vi.fn(), vi.fn()]
  emitter.add(kept)
  emitter.add(removed)
  emitter.emit('event')
  emitter.remove(removed)
  emitter.add(late)
  await Promise.resolve()
  expect([kept, removed, late].map(({ mock }) => mock.calls.length)).toEqual([1, 0, 0])
})

test('a function that is removed and added again hears each event once', async () => {
  const [emitter, listener] = [new Emitter(), vi.fn()]
  emitter.add(listener)
  emitter.remove()
  emitter.add(listener)
  emitter.emit('event')
  await Promise.resolve()
  expect(listener).toHaveBeenCalledOnce()
})

test('a listener that changes its event and throws does not disturb the next', async () => {
  const logged = vi.spyOn(console, 'error').mockImplementation(() => {})
  onTestFinished(() => logged.mockRestore())
  const [emitter, next] = [new Emitter<string[]>(), vi.fn()]
  emitter.add((event) => {
    event.pop()
    throw new Error('broken')
  })
  emitter.add(next)
  emitter.emit(['entry'])
  await Promise.resolve()
  expect(next.mock.calls).toEqual([[['entry']]])
  expect(logged).toHaveBeenCalledOnce()
})
