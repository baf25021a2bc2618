import * as v from 'valibot'
import { describe, expect, test } from 'vitest'
import { DOWN, LEFT, RIGHT, UP } from '../../../match/game.ts'
import { createGomokuBot } from '../bot/bot.ts'
import { pointName } from '../ui/narration.ts'
import { moveCursor } from '../ui/stone-grid.tsx'
import { fivesOf, gomoku } from './rules.ts'
import { seatToMove } from './state.ts'

const start = (size = 15, round = 0) =>
  gomoku.setup({ options: { size, level: 'easy' }, seed: 1, players: 2, round })
const send = (state, seat, input) =>
  gomoku.step(state, { A: [], B: [], [seat]: [{ at: state.moveNumber, ...input }] })
const play = (cells, from = start()) =>
  cells.reduce((state, cell) => send(state, seatToMove(state), { kind: 'place', cell }), from)
const alternate = (first, second) => first.flatMap((cell, index) => [cell, ...second.slice(index, index + 1)])
/** Seat A plays `cells`, while B's stones lie apart. */
const playAsA = (cells, size = 15) =>
  play(alternate(cells, [91, 93, 95, 97, 99].slice(0, cells.length - 1)), start(size))

describe('the result', () => {
  test.each([15, 16])('five win in each direction, up to the edges of a board of %i', (size) => {
    const corner = size * size - 1
    for (const [end, stride] of [
      [corner, 1],
      [corner, size],
      [corner, size + 1],
      [corner - size + 1, size - 1],
    ]) {
      const cells = [4, 3, 2, 1, 0].map((steps) => end - steps * stride)
      expect(gomoku.outcome(playAsA(cells.slice(1), size))).toBeNull()
      expect(gomoku.outcome(playAsA(cells, size))).toEqual({ winner: 'A', reason: 'five' })
    }
  })

  test('six win too', () => expect(fivesOf(playAsA([0, 1, 2, 4, 5, 3]))).toEqual([[0, 1, 2, 3, 4, 5]]))

  test('a row does not go on round the edge', () =>
    expect(gomoku.outcome(playAsA([12, 13, 14, 15, 16]))).toBeNull())

  test('the winning stone is not wiped before it is seen', () => {
    const won = playAsA([0, 1, 2, 3, 4])
    expect(gomoku.encode(won).grid.slice(0, 6)).toBe('111110')
    for (const input of [{ kind: 'place', cell: 50 }, { kind: 'ask-takeback' }, { kind: 'resign' }])
      expect(send(won, 'B', input)).toEqual(won)
  })

  test('a full board is a draw', () => {
    const cells = Array.from({ length: 256 }, (_, cell) => cell)
    const side = (parity) => cells.filter((cell) => ((cell >> 4) + ((cell % 16) >> 1)) % 2 === parity)
    const full = play(alternate(side(0), side(1)), start(16))
    expect(full.stones).toHaveLength(256)
    expect(gomoku.outcome(full)).toEqual({ winner: null, reason: 'full' })
  })

  test('resigning loses, also out of turn', () => {
    expect(gomoku.outcome(send(start(), 'B', { kind: 'resign' }))).toEqual({
      winner: 'A',
      reason: 'resigned',
    })
  })
})

describe('a move', () => {
  test('is first for each seat in turn', () => {
    expect([0, 1, 2].map((round) => seatToMove(start(15, round)))).toEqual(['A', 'B', 'A'])
  })

  test('out of turn is ignored', () =>
    expect(send(start(), 'B', { kind: 'place', cell: 0 })).toEqual(start()))

  test('on a taken point is ignored', () => expect(play([7, 7])).toEqual(play([7])))

  test('off the board is ignored or malformed', () => {
    expect(play([225])).toEqual(start())
    for (const cell of [-1, 0.5, '3']) expect(v.is(gomoku.input, { kind: 'place', at: 0, cell })).toBe(false)
  })

  test('is not applied twice, even when a takeback has freed its point', () => {
    const undone = send(send(play([7]), 'A', { kind: 'ask-takeback' }), 'B', { kind: 'allow' })
    expect(send(undone, 'A', { kind: 'place', cell: 7, at: 0 }).stones).toEqual([])
  })
})

describe('a takeback', () => {
  const asked = (seat) => send(play([1, 2, 3]), seat, { kind: 'ask-takeback' })

  test('returns to before the last stone of the one who asked', () => {
    expect(send(asked('A'), 'B', { kind: 'allow' })).toMatchObject({ stones: [1, 2], aided: ['A'] })
    expect(send(asked('B'), 'A', { kind: 'allow' })).toMatchObject({ stones: [1], aided: ['B'] })
  })

  test('needs a request and the consent of the other player', () => {
    expect(send(asked('A'), 'A', { kind: 'allow' }).stones).toEqual([1, 2, 3])
    expect(send(play([1, 2, 3]), 'B', { kind: 'allow' }).stones).toEqual([1, 2, 3])
  })

  test('once refused cannot be asked for again at that move', () => {
    const refused = send(asked('A'), 'B', { kind: 'refuse' })
    expect(send(refused, 'A', { kind: 'ask-takeback' })).toMatchObject({ stones: [1, 2, 3], asking: null })
  })

  test('lapses when play goes on', () => expect(play([4], asked('A')).asking).toBeNull())

  test('needs a stone to take back', () =>
    expect(send(play([1]), 'B', { kind: 'ask-takeback' }).asking).toBeNull())

  test('is always allowed by the computer, which otherwise moves only in its turn', async () => {
    const bot = (state) => createGomokuBot(() => Promise.resolve(9))(state, 'B', new AbortController().signal)
    expect(await bot(asked('A'))).toEqual({ kind: 'allow', at: 3 })
    expect(await bot(play([1]))).toEqual({ kind: 'place', at: 1, cell: 9 })
    expect(await bot(start())).toBeNull()
  })
})

test('a stored state with impossible stones is refused', () => {
  const state = play([1, 2])
  const { grid } = gomoku.encode(state)
  const decode = (stones) => () => gomoku.decode({ grid, rest: { ...state, stones } })
  expect(decode([1, 2, 1])).toThrow('share a point')
  expect(decode([1, 2, 225])).toThrow('off the board')
  expect(decode([2, 1])).toThrow('does not show')
})

test('the cursor wraps at every edge', () => {
  const moved = (cell, headings) => headings.map((heading) => pointName(15, moveCursor(15, cell, heading)))
  expect(moved(0, [LEFT, UP, RIGHT, DOWN])).toEqual(['O15', 'A1', 'B15', 'A14'])
  expect(moved(224, [RIGHT, DOWN])).toEqual(['A1', 'O15'])
})
