import { describe, expect, test } from 'vitest'
import { LEVELS } from '../rules/state.ts'
import { forcedWins } from '../testing/forced-wins.ts'
import { SlowChecker } from '../testing/slow-checker.ts'
import { chooseMove } from './choose-move.ts'
import { playGame } from './self-play.ts'

const SIZE = 15
const at = (row, column) => row * SIZE + column
const ask = (own, rival, level = 'hard') => ({ size: SIZE, own, rival, level, seed: 1 })
const OVERDUE = { at: 0, now: () => 1 }
const FAR = [at(14, 0), at(14, 7), at(14, 14), at(12, 3)]

/** A pattern such as `xx.xx` in each direction, in the open and against the edge. */
function placements(pattern) {
  const lines = [
    [at(5, 4), 1],
    [at(0, 0), 1],
    [at(0, 14), SIZE],
    [at(3, 3), SIZE + 1],
    [at(0, 14), SIZE - 1],
  ]
  return lines.map(([start, stride]) => {
    const cells = (mark) =>
      pattern.split('').flatMap((each, index) => (each === mark ? [start + index * stride] : []))
    return { stones: cells('x'), gaps: cells('.') }
  })
}

const FOURS = ['.xxxx.', 'x.xxx', 'xx.xx', 'xxx.x', 'xxx.xx'].flatMap(placements)

describe.each(LEVELS)('%s', (level) => {
  test('takes a win, even when the rival has a four', () => {
    const rivalFour = [1, 2, 3, 4].map((column) => at(13, column))
    for (const { stones, gaps } of FOURS) expect(gaps).toContain(chooseMove(ask(stones, rivalFour, level)))
  })

  test('stops a four rather than make one', () => {
    const ownThree = [2, 3, 4].map((column) => at(13, column))
    for (const { stones, gaps } of FOURS) expect(gaps).toContain(chooseMove(ask(ownThree, stones, level)))
  })

  test('finds the last free point, where nothing can be made', () => {
    const cells = Array.from({ length: 24 }, (_, cell) => cell)
    const side = (parity) => cells.filter((cell) => (Math.floor(cell / 5) + ((cell % 5) >> 1)) % 2 === parity)
    expect(chooseMove({ ...ask(side(1), side(0), level), size: 5 })).toBe(24)
  })
})

describe('hard', () => {
  test.each([null, OVERDUE])('answers an open three, with the deadline %o', (deadline) => {
    for (const { stones } of ['.xxx..', '..xxx..', '.x.xx.', '.xx.x.'].flatMap(placements)) {
      expect(new SlowChecker(SIZE, stones, FAR).wins(2)).toBe(true)
      const cell = chooseMove(ask(FAR, stones), deadline)
      expect(new SlowChecker(SIZE, stones, [...FAR, cell]).wins(2), `against ${stones.join()}`).toBe(false)
    }
  })

  test.each([3, 5, 7, 9, 11])('finds forced wins %i plies deep that the slow checker proves', (plies) => {
    const moves = (plies + 1) / 2
    const positions = forcedWins(moves)
    if (plies > 5) expect(positions.filter(({ counterFours }) => counterFours).length).toBeGreaterThan(2)
    for (const { seed, own, rival } of positions) {
      const cell = chooseMove(ask(own, rival))
      expect(new SlowChecker(SIZE, own, rival).winsWith(cell, moves), `seed ${seed}`).toBe(true)
    }
  })

  test('takes away the point where the rival would make two threes', () => {
    const rival = [at(7, 5), at(7, 6), at(5, 7), at(6, 7)]
    expect(new SlowChecker(SIZE, rival, FAR).wins(3)).toBe(true)
    expect(new SlowChecker(SIZE, rival, [...FAR, chooseMove(ask(FAR, rival))]).wins(3)).toBe(false)
  })

  test('stops thinking at its deadline', () => {
    const request = ask([at(7, 7), at(8, 9), at(5, 8)], [at(7, 8), at(6, 6), at(9, 7)])
    function clockReadings(deadline) {
      let readings = 0
      chooseMove(request, { at: deadline, now: () => readings++ })
      return readings
    }
    expect(clockReadings(1e9)).toBeGreaterThan(100)
    expect(clockReadings(30)).toBeLessThan(36)
  })
})

test('a game between two levels ends in a win, and the same seed gives the same game', () => {
  const game = playGame(['easy', 'medium'], 1)
  expect(game.winner).toBe(1)
  expect(playGame(['easy', 'medium'], 1)).toEqual(game)
  expect(playGame(['easy', 'medium'], 2)).not.toEqual(game)
})
