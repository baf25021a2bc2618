import { expect, test } from 'vitest'
import { chooseTurn } from '../bot/bot.ts'
import { snakeGame } from './rules.ts'
import { SKIP } from './state.ts'

const step = (state, A = []) => snakeGame.step(state, { A, B: [chooseTurn(state, 'B')].filter(Boolean) })
const begin = (seed) =>
  snakeGame.setup({ options: { level: 3, wrap: false, playOn: true }, seed, players: 2, round: 0 })

/** Seat A has run into the fence with that score, and the bot plays on. */
function afterCrash(seed, score) {
  let state = begin(seed)
  while (state.snakes[0].alive) state = step(state)
  return { ...state, snakes: [{ ...state.snakes[0], score }, state.snakes[1]] }
}

function playOut(start, firstInputs) {
  let state = step(start, firstInputs)
  while (!snakeGame.outcome(state)) state = step(snakeGame.decode(snakeGame.encode(state)))
  return { ...snakeGame.outcome(state), seconds: (state.elapsedMs - start.elapsedMs) / 1000 }
}

test.each([1, 2, 3])('a skip ends the match within seconds, once the bot leads (seed %i)', (seed) => {
  const crashed = afterCrash(seed, 200)
  const [watched, skipped] = [playOut(crashed, []), playOut(crashed, [SKIP])]
  expect(watched.seconds).toBeGreaterThan(20)
  expect(skipped.seconds).toBeLessThan(6)
  expect(skipped).toMatchObject({ winner: watched.winner, reason: 'overtaken' })
})

test('a skip gives away no lead that the bot cannot overtake', () => {
  expect(playOut(afterCrash(1, 1_000_000), [SKIP])).toMatchObject({ winner: 'A', reason: 'on-points' })
})

test('a snake that still moves cannot skip', () => {
  expect(step(begin(1), [SKIP])).toEqual(step(begin(1)))
})
