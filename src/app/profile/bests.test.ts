import { expect, it } from 'vitest'
import { bestOf, withScore } from './bests.ts'
import { createProfile } from './profile.ts'

function after(better, ...scores) {
  return scores.reduce(
    (profile, [category, value], match) =>
      withScore(profile, { game: 'g', match: `${match}`, category, value }, better),
    createProfile(),
  )
}

it.each([
  ['higher', { value: 9, match: '1' }],
  ['lower', { value: 2, match: '2' }],
])('keeps the first %s value', (better, best) => {
  expect(after(better, ['a', 5], ['a', 9], ['a', 2], ['a', 9], ['a', 2]).bests).toMatchObject([best])
})

it('compares only within a category, and shows the one played last', () => {
  const profile = after('higher', ['small', 9], ['large', 50], ['small', 1])
  expect(profile.bests).toHaveLength(2)
  expect(bestOf(profile, 'g')).toMatchObject({ category: 'small', value: 9 })
  expect(bestOf(profile, 'other')).toBeUndefined()
})
