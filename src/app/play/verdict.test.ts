import { expect, test } from 'vitest'
import { headline } from './verdict.tsx'

const names = { A: 'Ann', B: 'Ben', C: 'Cat', D: '' }
const headlineOf = (winner, places) =>
  headline({ lineup: 'party', seat: 'C' }, { winner, reason: 'any', places }, names)

test('a shared first place is a draw only if all share it', () => {
  expect(headlineOf(null, { A: 1, B: 1, C: 1 })).toBe('A draw')
  expect(headlineOf(null, { A: 1, B: 1, C: 3 })).toBe('A tie for first')
  expect(headlineOf('A', { A: 1, B: 2, C: 2 })).toBe('Ann wins')
})
