import { afterEach, beforeEach, expect, test, vi } from 'vitest'
import { DOWN, LEFT, RIGHT, UP } from '../../match/game.ts'
import { COUNTDOWN_MS } from '../../match/timing/ticker.ts'
import { Players } from '../../testing/players.ts'
import { createFrameLoop } from '../kit/canvas/frame-loop.ts'
import { chooseTurn } from './bot/bot.ts'
import { snakeGame } from './rules/rules.ts'
import { at } from './testing/fixtures.ts'
import { bodyPathOf } from './ui/body-path.ts'
import { inputFor } from './ui/steering.ts'

const STEP_MS = 200
const pass = (ms) => vi.advanceTimersByTimeAsync(ms)

beforeEach(() => vi.useFakeTimers())
afterEach(() => vi.useRealTimers())

async function start({ lineup = 'alone', wrap = false } = {}) {
  const { controls, view } = await new Players([{ game: snakeGame, createBot: () => chooseTurn }]).sit(
    'alice',
    null,
  )
  controls.startHere({ game: 'snake', options: { level: 3, wrap, playOn: false }, lineup })
  await pass(COUNTDOWN_MS)
  async function press(...headings) {
    for (const heading of headings) {
      const input = inputFor(view(), { seat: 'A', heading }, false)
      if (input) controls.send('A', input)
      await pass(0)
    }
  }
  return { controls, view, press, head: () => view().grid.indexOf('A') }
}

test('two quick turns take a tick each and make a U-turn', async () => {
  const { press, head } = await start()
  await press(LEFT, DOWN)
  await pass(2 * STEP_MS)
  expect(head()).toBe(at(9, 14))
})

test('a held key does not mask a new one, nor does a reversal delay it', async () => {
  const { press, head } = await start()
  await press(UP, UP, DOWN, UP, RIGHT)
  await pass(STEP_MS)
  expect(head()).toBe(at(8, 16))
})

test.each([8, 16, 33, 250])(
  'speed does not depend on the frame rate: a frame every %i ms',
  async (frameMs) => {
    const { controls, view } = await start({ wrap: true })
    const startedAt = performance.now()
    const drawn = []
    const loop = createFrameLoop({
      now: () => performance.now(),
      reducedMotion: () => false,
      nextFrame(callback) {
        const timer = setTimeout(callback, frameMs)
        return () => clearTimeout(timer)
      },
      paint({ view: { state, previous }, progress }, now) {
        if (previous)
          drawn.push([
            now - startedAt,
            bodyPathOf(state.snakes[0], previous.snakes[0], progress, false).at(0).y,
          ])
        return true
      },
    })
    controls.subscribe(() => loop.show(view()))
    await pass(7 * STEP_MS)
    expect(drawn.length).toBeGreaterThan(3)
    // The head sets off from the middle of row 8 at the first tick.
    for (const [ms, y] of drawn) expect(y).toBeCloseTo(8.5 - (ms - STEP_MS) / STEP_MS, 1)
  },
)

test('the clock stands still in a pause', async () => {
  const { controls, view } = await start()
  await pass(2 * STEP_MS)
  controls.pause()
  await pass(60_000)
  controls.resume()
  await pass(COUNTDOWN_MS + STEP_MS)
  expect(view().state.elapsedMs).toBe(3 * STEP_MS)
})

test('the bot outlives a player who does nothing', async () => {
  const { view } = await start({ lineup: 'bot' })
  await pass(9 * STEP_MS)
  expect(view().state.snakes[1].alive).toBe(true)
  expect(view().outcome.winner).toBe('B')
})
