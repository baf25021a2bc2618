import fc from 'fast-check'
import { describe, expect, it } from 'vitest'
import { otherSeat, type BySeat, type Heading, type Setup } from '../../match/game.ts'
import { distance, HEADINGS } from '../shared/grid.ts'
import { MAX_RANDOM } from '../shared/random.ts'
import { CLASSIC } from './layout.ts'
import { maze } from './rules.ts'
import { freePlayers, MONSTER_COUNTS, type MazeOptions, type MazeState } from './state.ts'

type Inputs = BySeat<readonly Heading[]>

const RUNS = { seed: 1, numRuns: 150 }
const setups = fc.record<Setup<MazeOptions>>({
  options: fc.record({ monsters: fc.constantFrom(...MONSTER_COUNTS) }),
  seed: fc.integer({ min: 0, max: MAX_RANDOM }),
  players: fc.constantFrom(1, 2),
  round: fc.nat(3),
})
const turns = fc.array(fc.constantFrom(...HEADINGS), { maxLength: 1 })
const scripts = fc.array(fc.record<Inputs>({ A: turns, B: turns }), { minLength: 60, maxLength: 200 })

/** Checks every step of many random matches. A failure prints its seed and the shrunken inputs. */
function forEveryStep(
  check: (step: { before: MazeState; after: MazeState; inputs: Inputs; setup: Setup<MazeOptions> }) => void,
): void {
  let captures = 0
  fc.assert(
    fc.property(setups, scripts, (setup, script) => {
      let before = maze.setup(setup)
      for (const inputs of script) {
        const after = maze.step(before, inputs)
        check({ before, after, inputs, setup })
        captures += freePlayers(before).length - freePlayers(after).length
        if (maze.outcome(after) !== null) break
        before = after
      }
    }),
    RUNS,
  )
  expect(captures).toBeGreaterThan(50)
}

describe('under random inputs', () => {
  it('a device that reloads the state computes the same step', () => {
    forEveryStep(({ before, after, inputs }) => {
      const stored = structuredClone(maze.encode(before))
      expect(maze.encode(maze.step(maze.decode(stored), inputs))).toEqual(maze.encode(after))
    })
  })

  it('every state survives encoding, with under 60 bytes beside the grid', () => {
    const comparable = (state: MazeState): object => ({
      ...state,
      pellets: [...state.pellets].toSorted((one, other) => one - other).join(),
    })
    forEveryStep(({ after }) => {
      const encoded = maze.encode(after)
      expect(comparable(maze.decode(encoded))).toEqual(comparable(after))
      expect(JSON.stringify(encoded.rest).length).toBeLessThan(60)
    })
  })

  it('actors never vanish or multiply: the grid shows every monster and every free player', () => {
    forEveryStep(({ after, setup }) => {
      const { grid } = maze.encode(after)
      const count = (digit: string): number => grid.split(digit).length - 1
      expect(grid).toMatch(/^[0-5]{225}$/)
      expect(count('3')).toBe(setup.options.monsters)
      expect(count('2') + count('5')).toBe(freePlayers(after).length)
    })
  })

  it('every pellet is on the board or in one score', () => {
    forEveryStep(({ after, setup }) => {
      const { A, B } = maze.scores(after)
      expect(A + B + after.pellets.size).toBe(133 - setup.players)
    })
  })

  it('nobody moves more than a cell, or into a wall', () => {
    const actors = (state: MazeState): number[] => [
      ...state.monsters,
      ...state.players.map(({ cell }) => cell),
    ]
    forEveryStep(({ before, after }) => {
      const strays = actors(after).filter(
        (cell, index) => !CLASSIC.floor.has(cell) || distance(CLASSIC, actors(before)[index] ?? 0, cell) > 1,
      )
      expect(strays).toEqual([])
    })
  })

  it('without monsters to toss a coin, swapping the seats swaps the result', () => {
    const swapped = (state: MazeState): MazeState => ({
      ...state,
      players: state.players.map((player) => ({ ...player, seat: otherSeat(player.seat) })).toReversed(),
    })
    forEveryStep(({ before, inputs }) => {
      const state = { ...before, monsters: [] }
      const mirrored = maze.step(swapped(state), { A: inputs.B, B: inputs.A })
      expect(swapped(mirrored).players).toEqual(maze.step(state, inputs).players)
    })
  })
})
