import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest'
import { PAIR } from '../match/game.ts'
import { effort } from '../testing/effort.ts'
import { Players } from '../testing/players.ts'
import { notePicture, stillShare } from '../testing/stillness.ts'
import { HEADINGS } from './kit/grid.ts'
import { randomBelow } from './kit/random.ts'
import { chooseHeading } from './maze/bot/bot.ts'
import { maze } from './maze/rules/rules.ts'
import { chooseTurn } from './snake/bot/bot.ts'
import { snakeGame } from './snake/rules/rules.ts'

const PLAY_MS = effort({ quick: 50_000, full: 150_000 })
const JITTER_MS = 20
const LOSS = 0.05
/** Pairs of a round trip and a seed. */
const LINKS = effort({
  quick: [[200, 4]],
  full: [
    [0, 1],
    [50, 2],
    [100, 3],
    [200, 4],
  ],
})

const GAMES = {
  maze: {
    rules: maze,
    options: { mode: 'classic', monsters: 2 },
    choose: chooseHeading,
    out: ({ players }) => players.map(({ caught }) => caught),
  },
  snake: {
    rules: snakeGame,
    options: { level: 3, wrap: false, playOn: true },
    choose: chooseTurn,
    out: ({ snakes }) => snakes.map(({ alive }) => !alive),
  },
}

beforeEach(() => vi.useFakeTimers({ now: 1_800_000_000_000 }))
afterEach(() => vi.useRealTimers())

// Ids and the matches' seeds are seeded too. Yjs takes hold of the function when it is imported, so this comes first.
const chance = vi.hoisted(() => {
  const source = { random: () => 0.5 }
  crypto.getRandomValues = (array) => {
    array.set(array.map(() => source.random() * 2 ** (8 * array.BYTES_PER_ELEMENT)))
    return array
  }
  return source
})

function generator(seed) {
  let random = seed
  return () => {
    const [value, next] = randomBelow(random, 1_000_000)
    random = next
    return value / 1_000_000
  }
}

/** Two players who steer by what their own screens show, at any moment of a tick, and always want a rematch. */
async function play({ rules, options, choose }, roundTripMs, seed) {
  const random = generator(seed)
  chance.random = random
  const players = new Players([{ game: rules }])
  Object.assign(players.network, { latencyMs: roundTripMs / 2, jitterMs: JITTER_MS, random })
  const host = await players.sit('alice', 'bob')
  const guest = await players.sit('bob', 'alice', { rate: seed % 2 ? 1.01 : 0.99, startsAt: 777_000 })
  await vi.advanceTimersByTimeAsync(8000)
  players.network.loss = LOSS

  const presses = []
  const screens = [host, guest].map((device) => {
    const screen = { device, ticks: [] }
    device.controls.subscribe(() => {
      const view = device.view()
      if (!view) return
      if (view.phase === 'over' && !view.rematch[view.seat]) device.controls.rematch()
      if (notePicture(screen.ticks, view) && view.phase === 'playing')
        setTimeout(press, random() * rules.tickMs(view.state))
    })
    function press() {
      const { id, phase, state, seat, shownTick, pending } = device.view()
      if (phase !== 'playing' || pending[seat].length > 0) return
      const input = random() < 0.03 ? HEADINGS[Math.floor(random() * 4)] : choose(state, seat)
      if (input === null) return
      presses.push({ id, seat, tick: shownTick + 1, input })
      device.controls.send(seat, input)
    }
    return screen
  })
  host.controls.takeSeat({ game: rules.id, options, seat: 'A' })
  const records = new Map()
  const published = [host, guest].map(({ store }) => {
    const boards = []
    store.subscribe(({ inserted, updated }) => {
      records.set(store.get('match').id, store.get('match'))
      if (![...inserted, ...updated].includes('frame')) return
      const [id, tick, , , rest] = store.get('frame')
      boards.push({ id, tick, grid: store.get('array'), rest })
    })
    return boards
  })
  await vi.advanceTimersByTimeAsync(PLAY_MS)
  return { screens, presses, records, published }
}

function expectOneHistory({ published }) {
  const boards = new Map()
  for (const seen of published) {
    expect(seen.length).toBeGreaterThan(100)
    for (const [index, board] of seen.entries()) {
      if (seen[index - 1]?.id === board.id) expect(board.tick).toBeGreaterThanOrEqual(seen[index - 1].tick)
      expect(board).toEqual(boards.get(`${board.id} ${board.tick}`) ?? board)
      boards.set(`${board.id} ${board.tick}`, board)
    }
  }
}

/** Had any press taken effect on another tick than the next on its own screen, the boards would differ. */
function expectEveryPressOnTime({ presses, records, published: [boards] }, { rules }) {
  for (const seat of PAIR) expect(presses.filter((press) => press.seat === seat).length).toBeGreaterThan(20)
  for (const [id, record] of records) {
    const states = [rules.setup({ ...record, players: 2 })]
    const due = (seat) =>
      presses
        .filter((press) => press.id === id && press.seat === seat && press.tick === states.length)
        .map(({ input }) => input)
    for (const { tick, grid, rest } of boards.filter((board) => board.id === id)) {
      while (states.length <= tick) states.push(rules.step(states.at(-1), { A: due('A'), B: due('B') }))
      expect(rules.encode(states[tick]), `tick ${tick}`).toEqual({ grid, rest })
    }
  }
}

function expectNothingTakenBack({ screens }, { out }) {
  const results = new Map()
  for (const { shown } of screens.map(({ device }) => device)) {
    for (const [index, view] of shown.entries()) {
      const before = shown[index - 1]
      if (view.outcome) expect(view.outcome).toEqual(results.get(view.id) ?? view.outcome)
      if (view.outcome) results.set(view.id, view.outcome)
      // So the last capture is on the screen with the result, even where the grid alone cannot show it.
      expect(view.game.outcome(view.state)).toEqual(view.outcome)
      if (before?.id !== view.id) continue
      if (before.outcome) expect(view.outcome).toEqual(before.outcome)
      expect(out(before.state).some((was, seat) => was && !out(view.state)[seat])).toBe(false)
    }
  }
}

describe.each(Object.keys(GAMES))('%s with jitter, loss and clock drift', (id) => {
  const game = GAMES[id]
  const { rules } = game

  test.each(LINKS)('is fair and smooth at a round trip of %i ms, seed %i', async (roundTripMs, seed) => {
    const run = await play(game, roundTripMs, seed)
    expectOneHistory(run)
    expectNothingTakenBack(run, game)
    expectEveryPressOnTime(run, game)
    for (const screen of run.screens) expect(stillShare(screen.ticks)).toBeLessThan(0.02)
  })

  test('slows down and stays consistent at a round trip of 500 ms', async () => {
    const run = await play(game, 500, 6)
    expectOneHistory(run)
    expectNothingTakenBack(run, game)
    expect(stillShare(run.screens[1].ticks)).toBeGreaterThan(0.02)
    for (const { shownTick, tick, state } of run.screens[1].device.shown) {
      expect((shownTick - tick - 2) * rules.tickMs(state)).toBeLessThan(400)
    }
  })
})
