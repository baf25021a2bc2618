import { expect, onTestFinished, test, vi } from 'vitest'
import { forgetDrafts } from './drafts.ts'

test('leaving a room forgets its drafts, and nothing else', () => {
  const stored = { 'tandem.draft.a.chat': '1', 'tandem.draft.a.note': '1', 'tandem.draft.ab.chat': '1' }
  Object.setPrototypeOf(stored, { removeItem: (key) => delete stored[key] })
  vi.stubGlobal('localStorage', stored)
  onTestFinished(() => void vi.unstubAllGlobals())
  forgetDrafts('a')
  expect(Object.keys(stored)).toEqual(['tandem.draft.ab.chat'])
})
