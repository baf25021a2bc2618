import { expect, test } from 'vitest'
import { LEFT, UP } from '../../../match/game.ts'
import { createHeldKeyFilter } from './board.tsx'

function sentInTwoSeconds(everyMs) {
  const accepts = createHeldKeyFilter()
  return Array.from({ length: 2000 / everyMs }, (_, press) => accepts(UP, press * everyMs)).filter(Boolean)
    .length
}

test.each([10, 40, 80])('a key that repeats every %i ms sends a step a tick', (everyMs) => {
  expect(sentInTwoSeconds(everyMs)).toBe(10)
})

test('quick taps and turns all count', () => {
  expect(sentInTwoSeconds(125)).toBe(16)
  const accepts = createHeldKeyFilter()
  expect([accepts(UP, 0), accepts(LEFT, 10)]).toEqual([true, true])
})
