import { expect, it } from 'vitest'
import { gomoku } from '../rules/rules.ts'
import { statusOf, tellMoves } from './narration.ts'

const empty = gomoku.setup({ options: { size: 15, level: 'easy' }, seed: 1, players: 2, round: 0 })

it.each([
  [[], [112], 'Alice played H8.'],
  [[], [112, 0], 'Alice played H8. Bob played A15.'],
  [[112, 0], [], 'Taken back: H8, A15.'],
  [[112, 0], [112, 1], 'Taken back: A15. Bob played B15.'],
])('tells the way from %j to %j', (before, after, words) => {
  const names = { A: 'Alice', B: 'Bob' }
  expect(tellMoves({ ...empty, stones: before }, { ...empty, stones: after }, names)).toBe(words)
})

it.each([
  ['shared-device', 'A', 'Alice, give up?'],
  ['shared-device', 'B', 'Bob, give up?'],
  ['bot', 'A', 'Give up this game?'],
])('with the lineup %s, asks seat %s "%s"', (lineup, seat, words) => {
  const names = { A: 'Alice', B: 'Bob' }
  expect(statusOf({ state: empty, lineup, seat, names, hint: null, tapped: null, resigning: true })).toBe(
    words,
  )
})
