import { expect, test } from 'vitest'
import { puzzle } from '../rules/rules.ts'
import { createPuzzleBot } from './bot.ts'

test.each([3, 4, 5])('the bot wins a %i-wide race against a player who does nothing', (size) => {
  const bot = createPuzzleBot()
  let state = puzzle.setup({ options: { size, picture: 0 }, seed: size, players: 2, round: 0 })
  while (!puzzle.outcome(state) && state.ticks < 2000) {
    state = puzzle.step(state, { A: [], B: [bot(state, 'B')].filter(Boolean) })
  }
  expect(puzzle.outcome(state)).toMatchObject({ winner: 'B' })
})
