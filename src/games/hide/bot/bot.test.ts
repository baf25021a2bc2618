import { expect, test, vi } from 'vitest'
import { hide } from '../rules/rules.ts'
import { HideBot } from './bot.ts'

// Each test plays many whole matches, which is slow on a busy machine.
vi.setConfig({ testTimeout: 30_000 })

const SEEDS = Array.from({ length: 16 }, (_, seed) => seed)
const idle = () => () => null
const bot = (seed) => new HideBot(seed).play

/** The last states of matches on random maps, with A seeking. */
function matches(makeSeeker, makeHider) {
  return SEEDS.map((seed) => {
    const players = { A: makeSeeker(seed), B: makeHider(seed + 100) }
    let state = hide.setup({
      options: { seconds: 30, map: 'random', role: 'seeker' },
      seed,
      round: 0,
      players: 2,
    })
    const inputs = (seat) =>
      [players[seat](hide.viewFor(state, seat), seat)].filter((input) => input !== null)
    while (!hide.outcome(state)) state = hide.step(state, { A: inputs('A'), B: inputs('B') })
    return state
  })
}

const captures = (states) => states.filter((state) => hide.outcome(state).winner === 'A').length

test('the seeker finds a hider who stands still', () => {
  expect(captures(matches(bot, idle))).toBe(SEEDS.length)
})

test('the hider mostly escapes a seeker of its own speed, and both lay mines', () => {
  const states = matches(bot, bot)
  expect(captures(states)).toBeLessThan(SEEDS.length / 2)
  for (const seat of ['A', 'B']) expect(states.some(({ players }) => players[seat].stock < 3)).toBe(true)
})

test('the hider leaves its start, which the seeker knows', () => {
  const moved = matches(idle, bot).filter(({ moves }) => moves.B.some(Boolean))
  expect(moved.length).toBeGreaterThan(SEEDS.length * 0.8)
})
