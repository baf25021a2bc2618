import * as v from 'valibot'
import { expect, test } from 'vitest'
import { bySeat, SEATS } from '../../../match/game.ts'
import { effort } from '../../../testing/effort.ts'
import { HEADINGS } from '../../kit/grid.ts'
import { drawsFrom } from '../../kit/random.ts'
import { arcadeAt, play, untilCapture } from '../testing/fixtures.ts'
import { passage } from './layout.ts'
import { layoutOf } from './levels.ts'
import { cheapest, stepsTo } from './paths.ts'
import { maze } from './rules.ts'

const PARTY_MATCHES = effort({ quick: 40, full: 40, thorough: 200 })
const MATCHES = effort({ quick: 150, full: 150, thorough: 2000 })

const begin = (start, players, monsters = 2, seed = 1) =>
  maze.setup({
    options: v.parse(maze.options, { monsters, ...(start && { start }) }),
    seed,
    players,
    round: 0,
  })

function stepsUntil(start, holds) {
  let steps = 0
  for (let state = start; !holds(state) && steps < 200; state = play(state, '.')) steps++
  return steps
}

test.each([
  [undefined, 15],
  ['original', 15],
  ['fair', 55],
])('with the start %s, a player who does nothing lasts %i steps', (start, steps) => {
  expect(stepsUntil(begin(start, 1), (state) => maze.outcome(state))).toBe(steps)
})

test('the monsters wake 16 steps after the last player sets off', () => {
  const start = begin('fair', 2)
  const state = play(start, 'R.........', '.........U')
  expect(1 + stepsUntil(state, ({ nap }) => nap === 0)).toBe(16)
  expect(play(state, '.'.repeat(15)).monsters).toEqual(start.monsters)
  expect(play(state, '.'.repeat(17)).monsters).not.toEqual(start.monsters)
})

test.each([2, 4])('%i monsters reach two players who do nothing at the same step', (monsters) => {
  expect(untilCapture(begin('fair', 2, monsters), 200).players.map(({ caught }) => caught)).toEqual([
    true,
    true,
  ])
})

test('Arcade is the same with either start', () => {
  const arcade = (start) =>
    maze.setup({ options: { mode: 'arcade', monsters: 4, start }, seed: 1, players: 2, round: 0 })
  expect(arcade('fair')).toEqual(arcade('original'))
})

/**
 * Makes for the nearest pellet, shuns monsters within `care` steps, and misses `slips` turns in a hundred.
 * A `bold` player does not shun frightened monsters.
 */
function steer(state, player, { care, slips, bold }, below) {
  if (player.caught || below(100) < slips) return []
  const layout = layoutOf(state)
  const shunned = state.monsters.filter((_, index) => !(bold && state.arcade?.minds[index].frightened))
  const open = HEADINGS.filter((heading) => passage(layout, player.cell, heading) !== null)
  const best = cheapest(open, (heading) => {
    const steps = stepsTo(layout, passage(layout, player.cell, heading))
    const danger = shunned.reduce((sum, cell) => sum + Math.max(0, care + 1 - steps(cell)), 0)
    return 20 * danger + Math.min(...Array.from(state.pellets, steps))
  })
  return [best[below(best.length)]]
}

const STYLES = [
  { care: 0, slips: 30 },
  { care: 2, slips: 30 },
  { care: 3, slips: 5 },
]

/** Of the matches between equal players that have a winner, the percentage that seat A wins. */
function shareOfA(start, monsters) {
  const wins = { A: 0, B: 0 }
  for (const style of STYLES) {
    for (let seed = 1; seed <= MATCHES; seed++) {
      const below = drawsFrom(seed)
      let state = begin(start, 2, monsters, seed)
      for (let step = 0; step < 400 && !maze.outcome(state); step++) {
        const [A, B] = state.players.map((player) => steer(state, player, style, below))
        state = maze.step(state, { A, B })
      }
      const { A, B } = maze.scores(state)
      if (A !== B) wins[A > B ? 'A' : 'B']++
    }
  }
  return (100 * wins.A) / (wins.A + wins.B)
}

test.for([
  ['original', 2, 0, 40],
  ['fair', 2, 43, 57],
  ['fair', 4, 43, 57],
])(
  'with the %s start and %i monsters, seat A wins between %i and %i in a hundred',
  { timeout: 300_000 },
  async ([start, monsters, least, most], { annotate }) => {
    const share = shareOfA(start, monsters)
    await annotate(`Seat A won ${share.toFixed(1)}%`)
    expect(share).toBeGreaterThan(least)
    expect(share).toBeLessThan(most)
  },
)

/** Of the matches in one maze that have a winner, the percentage won from each start, whichever seat drew it. */
function sharesByStart(players, monsters, level) {
  const wins = new Map()
  for (let seed = 1; seed <= PARTY_MATCHES * STYLES.length; seed++) {
    const [below, style] = [
      drawsFrom(2 ** 31 + seed),
      { ...STYLES[seed % STYLES.length], bold: seed % 2 === 0 },
    ]
    const first = level ? arcadeAt(level, players, monsters, seed) : begin('fair', players, monsters, seed)
    let state = first
    for (let step = 0; step < 400 && state.pellets.size > 0 && !maze.outcome(state); step++) {
      const turns = state.players.map((player) => steer(state, player, style, below))
      state = maze.step(
        state,
        bySeat((seat) => turns[SEATS.indexOf(seat)] ?? []),
      )
    }
    const [best, ...tied] = cheapest(first.players, ({ seat }) => -state.players[SEATS.indexOf(seat)].score)
    if (tied.length === 0) wins.set(best.cell, (wins.get(best.cell) ?? 0) + 1)
  }
  const decided = [...wins.values()].reduce((sum, count) => sum + count)
  return layoutOf({ arcade: level && { level } }).partyStarts[players].map((cell) =>
    Math.round((100 * (wins.get(cell) ?? 0)) / decided),
  )
}

/** Level 0 is Classic. */
const PARTIES = effort({ quick: [0], full: [0], thorough: [0, 1, 2, 3, 4, 5] }).flatMap((level) =>
  [3, 4].flatMap((players) =>
    effort({ quick: [2], full: [2], thorough: [0, 2, 4] }).map((monsters) => [players, monsters, level]),
  ),
)

test.for(PARTIES)(
  'with %i players and %i monsters, no start of level %i is 12 points off an even share',
  { timeout: 300_000 },
  async ([players, monsters, level], { annotate }) => {
    const shares = sharesByStart(players, monsters, level)
    await annotate(`The starts won ${shares.join(', ')}%`)
    expect(shares.filter((share) => Math.abs(share - 100 / players) >= 12)).toEqual([])
  },
)
