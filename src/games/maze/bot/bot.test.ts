import { expect, test } from 'vitest'
import { maze } from '../rules/rules.ts'
import { chooseHeading } from './bot.ts'

function botInSeatB(options, steps) {
  let state = maze.setup({ options, seed: 1, players: 2, round: 0 })
  for (let step = 0; step < steps && !maze.outcome(state); step++) {
    state = maze.step(state, { A: [], B: [chooseHeading(state, 'B')].filter(Boolean) })
  }
  return state
}

test('with no monsters the bot clears the maze round a player who stands still', () => {
  expect(maze.outcome(botInSeatB({ mode: 'classic', monsters: 0 }, 400))).toEqual({
    winner: 'B',
    reason: 'cleared',
  })
})

test.each(['classic', 'arcade'])('in %s it keeps clear of monsters long enough to score', (mode) => {
  expect(maze.scores(botInSeatB({ mode, monsters: 2 }, 200)).B).toBeGreaterThan(40)
})
