import { expect, test } from 'vitest'
import { forcedWins } from '../testing/forced-wins.ts'
import { OWN, Position, RIVAL } from './position.ts'
import { SearchBudget } from './search-budget.ts'
import { ThreatSearch } from './threat-search.ts'

const at = (row, column) => row * 15 + column

function findWin(own, rival, maxMoves, blockCost = 1) {
  const position = new Position(15)
  for (const cell of own) position.place(OWN, cell)
  for (const cell of rival) position.place(RIVAL, cell)
  return new ThreatSearch(position, OWN, blockCost, new SearchBudget(100_000)).findWin(maxMoves)
}

test('it claims no shorter win than the slow checker can prove', () => {
  for (const { seed, own, rival } of forcedWins(5))
    expect(findWin(own, rival, 6)?.moves, `seed ${seed}`).toBe(5)
})

const TWO_TWOS = [at(7, 5), at(7, 6), at(5, 7), at(6, 7)]

test('two threes win, but not against an open three', () => {
  expect(findWin(TWO_TWOS, [], 6)).toEqual({ cell: at(7, 7), moves: 3 })
  expect(findWin(TWO_TWOS, [at(12, 5), at(12, 6), at(12, 7)], 6)).toBeNull()
})

test('an idle four of the defender delays a win by a move, unless blocks are not counted', () => {
  const closedThree = [at(14, 0), at(14, 1), at(14, 2)]
  expect(findWin(TWO_TWOS, closedThree, 6)?.moves).toBe(4)
  expect(findWin(TWO_TWOS, closedThree, 6, 0)?.moves).toBe(3)
})

test('a closed three is tried only where it prepares two fours at once', () => {
  const own = [at(7, 0), at(7, 1), at(7, 2), at(0, 5), at(1, 5)]
  const position = new Position(15)
  for (const cell of [...own, at(10, 4), at(11, 4)]) position.place(OWN, cell)
  position.place(RIVAL, at(12, 4))
  expect(position.crossesFour(OWN, at(9, 4))).toBe(true)
  expect(position.crossesFour(OWN, at(2, 5))).toBe(false)
})
