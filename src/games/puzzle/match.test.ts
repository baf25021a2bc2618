import { afterEach, beforeEach, describe, expect, it, vi } from 'vitest'
import { Players } from '../../testing/players.ts'
import { solveShortest } from './bot/solver.ts'
import { puzzle, shownState } from './rules/rules.ts'
import { TICK_MS } from './rules/state.ts'
import { isSolved } from './rules/tiles.ts'

const CHOICE = { game: 'puzzle', options: { size: 3 } }
const pass = (ms: number) => vi.advanceTimersByTimeAsync(ms)

beforeEach(() => void vi.useFakeTimers())
afterEach(() => void vi.useRealTimers())

describe('the puzzle on the match engine', () => {
  it('trap: one timer runs, however often the match is restarted or resumed, and none in a pause', async () => {
    const { controls, view } = await new Players([{ game: puzzle }]).sit('alice', null)
    async function ticksIn(ms: number): Promise<number> {
      await pass(5000)
      const before = view().state.ticks
      await pass(ms)
      return view().state.ticks - before
    }
    controls.startHere({ ...CHOICE, lineup: 'alone' })
    for (const interrupt of [controls.rematch, controls.rematch, controls.resume]) {
      expect(await ticksIn(10 * TICK_MS)).toBe(10)
      interrupt()
    }
    controls.pause()
    expect(await ticksIn(10 * TICK_MS)).toBe(0)
    controls.resume()
    expect(await ticksIn(10 * TICK_MS)).toBe(10)
  })

  it("shows a guest's burst of slides at once, and counts each of them once", async () => {
    const players = new Players([{ game: puzzle }])
    const [alice, bob] = [await players.sit('alice', 'bob'), await players.sit('bob', 'alice')]
    await pass(2000)
    alice.controls.takeSeat({ ...CHOICE, seat: 'A' })
    await pass(5000)
    const moves = solveShortest(bob.view().state.start)
    for (const tile of moves) bob.controls.send('B', { tile })
    expect(isSolved(shownState(bob.view()).B.tiles)).toBe(true)
    expect(bob.view().state.B.moves).toBe(0)
    await pass(2000)
    for (const { view } of [alice, bob])
      expect(view()).toMatchObject({ outcome: { winner: 'B' }, scores: { A: 0, B: moves.length } })
  })
})
