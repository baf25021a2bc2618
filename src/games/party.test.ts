import { expect, test } from 'vitest'
import { bySeat, forSeats, seatsOf } from '../match/game.ts'
import { effort } from '../testing/effort.ts'
import { mazeKit } from './maze/kit.ts'
import { puzzleKit } from './puzzle/kit.ts'
import { snakeKit } from './snake/kit.ts'

const MATCHES = effort({ quick: 2, full: 2, thorough: 300 })
const LONGEST_MS = 10 * 60_000

const VARIANTS = [
  ['Classic', mazeKit, { mode: 'classic', monsters: 2, start: 'fair' }],
  ['Arcade', mazeKit, { mode: 'arcade', monsters: 2 }],
  ['snake', snakeKit, { level: 3, wrap: false, playOn: false }],
  ['snake for points', snakeKit, { level: 3, wrap: false, playOn: true }],
  ['the puzzle', puzzleKit, { size: 3, picture: 0 }],
].flatMap(([name, kit, options]) => [3, 4].map((players) => ({ name, kit, options, players })))

function playOut({ kit: { game, createBot }, options, players }, seed) {
  const bots = forSeats(seatsOf(players), () => createBot(options))
  let [state, ms] = [game.setup({ options, seed, players, round: 0 }), 0]
  for (; !game.outcome(state) && ms < LONGEST_MS; ms += game.tickMs(state))
    state = game.step(
      state,
      bySeat((seat) => [bots[seat]?.(state, seat)].filter(Boolean)),
    )
  return { outcome: game.outcome(state), scores: game.scores(state), ms }
}

test.for(VARIANTS)(
  '$players bots play $name to its end',
  { timeout: 1_200_000 },
  async (variant, { annotate }) => {
    const matches = Array.from({ length: MATCHES }, (_, seed) => playOut(variant, seed))
    const seats = seatsOf(variant.players)
    expect(matches.flatMap(({ outcome }, seed) => (outcome ? [] : [seed]))).toEqual([])
    expect(seats.filter((seat) => !matches.some(({ scores }) => scores[seat] > 10))).toEqual([])

    const winners = matches.flatMap(({ outcome }) => outcome.winner ?? [])
    const shares = seats.map((seat) =>
      Math.round((100 * winners.filter((each) => each === seat).length) / winners.length),
    )
    const seconds = matches.map(({ ms }) => Math.round(ms / 1000)).sort((a, b) => a - b)
    await annotate(
      `Of ${winners.length} decided: ${shares.join(', ')}%. Median ${seconds[MATCHES >> 1]} s, longest ${seconds.at(-1)} s`,
    )
  },
)

test.for(VARIANTS.filter(({ name }) => ['Classic', 'Arcade', 'snake'].includes(name)))(
  'in $name, each of $players seats gets each start equally often',
  ({ kit: { game }, options, players }) => {
    const counts = new Map()
    for (let seed = 0; seed < 150 * players; seed++) {
      const state = game.setup({ options, seed, players, round: 0 })
      for (const { seat, cell, body } of state.players ?? state.snakes) {
        const pair = `${seat} ${cell ?? body}`
        counts.set(pair, (counts.get(pair) ?? 0) + 1)
      }
    }
    expect(counts.size).toBe(players ** 2)
    expect(Math.min(...counts.values())).toBeGreaterThan(120)
  },
)
