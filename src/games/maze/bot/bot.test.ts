import { expect, test } from 'vitest'
import { bySeat, LEFT, RIGHT, UP } from '../../../match/game.ts'
import { maze } from '../rules/rules.ts'
import { at, player } from '../testing/fixtures.ts'
import { createMazeBot } from './bot.ts'

/** What a bot answers that has only just taken the seat. */
const chooseTurn = (state, seat) => createMazeBot()(state, seat)

function botInSeatB(options, steps) {
  let state = maze.setup({ options, seed: 1, players: 2, round: 0 })
  for (let step = 0; step < steps && !maze.outcome(state); step++) {
    state = maze.step(state, { A: [], B: [chooseTurn(state, 'B')].filter(Boolean) })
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

const withPlayers = (players, pellet) => ({
  ...maze.setup({ options: { mode: 'classic', monsters: 0 }, seed: 1, players: players.length, round: 0 }),
  players,
  pellets: new Set([pellet]),
})

test('it is silent on the right way, unless a person has left a turn waiting', () => {
  const answer = (rest) => chooseTurn(withPlayers([player('A', at(13, 2), rest)], at(13, 9)), 'A')
  expect([{ heading: RIGHT }, { heading: LEFT }, { heading: RIGHT, keptTurn: UP }].map(answer)).toEqual([
    null,
    RIGHT,
    RIGHT,
  ])
})

test('bots who all want the last pellet do not block each other for good', () => {
  const players = [player('A', at(5, 6)), player('B', at(5, 8)), player('C', at(4, 7)), player('D', at(6, 7))]
  let state = withPlayers(players, at(5, 7))
  for (let step = 0; step < 20; step++)
    state = maze.step(
      state,
      bySeat((seat) => [chooseTurn(state, seat)].filter(Boolean)),
    )
  expect(state.pellets.size).toBe(0)
})

test('it does not circle for good while a monster guards the last pellet', () => {
  const bot = createMazeBot()
  let state = { ...withPlayers([player('A', at(5, 6))], at(1, 13)), monsters: [at(2, 13)] }
  for (let step = 0; step < 100 && !maze.outcome(state); step++)
    state = maze.step({ ...state, nap: 9 }, { A: [bot(state, 'A')].filter(Boolean) })
  expect(maze.outcome(state)).toMatchObject({ reason: 'caught' })
})
