import { describe, expect, it } from 'vitest'
import { LEFT, UP } from '../../../match/game.ts'
import { finalScore, puzzle, shownState } from './rules.ts'
import { PHOTO } from './state.ts'

const NEARLY = [1, 2, 3, 4, 5, 6, 0, 7, 8]
const FINISH = [{ tile: 8 }]

function nearlySolved(players: 1 | 2, picture = 0) {
  const state = puzzle.setup({ options: { size: 3, picture }, seed: 1, players, round: 0 })
  return { ...state, A: { ...state.A, tiles: NEARLY }, B: state.B && { ...state.B, tiles: NEARLY } }
}
const step = (state, A = [], B = []) => puzzle.step(state, { A, B })

describe('the puzzle', () => {
  it('counts a move for each tile that slides, and none for a blocked one', () => {
    const { A } = step(nearlySolved(1), [{ heading: UP }, { tile: 5 }, { tile: 1 }])
    expect(A).toMatchObject({ tiles: [0, 2, 3, 1, 5, 6, 4, 7, 8], moves: 2 })
  })

  it('locks the input and stops the timer on completion', () => {
    const done = step(step(nearlySolved(1)), [...FINISH, { tile: 7 }])
    expect(puzzle.outcome(done)).toEqual({ winner: 'A', reason: 'solved' })
    expect(step(done, [{ tile: 7 }])).toEqual(done)
    expect(finalScore({ state: done, seat: 'A' })).toEqual({ category: '3', value: 400 })
  })

  it('gives no personal best for an assisted solve or a lost race', () => {
    expect(finalScore({ state: step(nearlySolved(1), ['assisted', ...FINISH]), seat: 'A' })).toBeNull()
    expect(finalScore({ state: step(nearlySolved(2), [], FINISH), seat: 'A' })).toBeNull()
  })

  it('gives no win once Solve has moved a tile, even after a reload and a finish by hand', () => {
    const done = step(puzzle.decode(puzzle.encode(step(nearlySolved(1), ['gave-up', { tile: 7 }]))), FINISH)
    expect(puzzle.outcome(done)).toEqual({ winner: null, reason: 'gave-up' })
    expect(finalScore({ state: done, seat: 'A' })).toBeNull()
  })

  it("gives a win after a hint, as release 1's recordings need", () => {
    expect(puzzle.outcome(step(nearlySolved(1), ['assisted', ...FINISH])).winner).toBe('A')
  })

  it('gives a race to the first, then to fewer moves, and else calls it a draw', () => {
    const detour = [{ tile: 4 }, { tile: 4 }, ...FINISH]
    const winner = (A, B) => puzzle.outcome(step(nearlySolved(2), A, B)).winner
    expect([winner(detour, []), winner([], detour)]).toEqual(['A', 'B'])
    expect([winner(FINISH, detour), winner(detour, FINISH), winner(FINISH, FINISH)]).toEqual(['A', 'B', null])
  })

  it('goes round the pictures, with the photo among them if there is one', () => {
    const after = (picture, presses) => step(nearlySolved(1, picture), Array(presses).fill('next-picture'))
    expect([after(0, 1), after(5, 1), after(PHOTO, 1), after(PHOTO, 7)].map(({ A }) => A.picture)).toEqual([
      1,
      0,
      0,
      PHOTO,
    ])
  })

  it('shows pending inputs as the next tick will apply them, without moving the timer', () => {
    const [state, pending] = [nearlySolved(2), { A: [], B: [{ heading: LEFT }, 'numbers'] }]
    expect(shownState({ state, pending })).toEqual({ ...puzzle.step(state, pending), ticks: 0 })
    expect(shownState({ state, pending }).B).toMatchObject({ moves: 1, numbers: false })
  })

  it.each(['213456780', '113456780', '12345678z'])('refuses the stored board %s', (grid) => {
    expect(() => puzzle.decode({ ...puzzle.encode(nearlySolved(1)), grid })).toThrow(/solvable/)
  })
})
