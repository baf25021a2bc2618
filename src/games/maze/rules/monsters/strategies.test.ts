import { describe, expect, it } from 'vitest'
import { DOWN, LEFT, RIGHT, UP, type Heading } from '../../../../match/game.ts'
import { effort } from '../../../../testing/effort.ts'
import type { Cell } from '../../../kit/grid.ts'
import { randomBelow } from '../../../kit/random.ts'
import { arcadeAt, at, play, player, untilCapture } from '../../testing/fixtures.ts'
import { AVENUES } from '../arcade-mazes.ts'
import type { Layout } from '../layout.ts'
import { levelOf, LEVELS } from '../levels.ts'
import { withArcade, type Player } from '../state.ts'
import { ambusher, chaser, flanker, STRATEGIES, roller, type Strategy, type Mover } from './strategies.ts'

const CELLS_PER_PREY = effort({ quick: 7, full: 1 })

/** The most moves that a lone monster needs from any cell, however its ties fall. Infinity if it can circle. */
function longestHunt(layout: Layout, strategy: Strategy, prey: Player): number {
  const known = new Map<number, number>()
  function movesFrom(cell: Cell, heading: Heading | null): number {
    if (cell === prey.cell) return 0
    const key = cell * 5 + (heading ?? 0)
    if (!known.has(key)) {
      known.set(key, Infinity)
      const moves = strategy({ layout, cell, heading, blocked: [] }, prey)
      if (moves.length > 0)
        known.set(key, 1 + Math.max(...moves.map((move) => movesFrom(move.cell, move.heading))))
    }
    return known.get(key)!
  }
  return Math.max(...[...layout.floor].map((cell) => movesFrom(cell, null)))
}

describe.each(LEVELS.map((rules, index) => ({ ...rules, level: index + 1 })))(
  'in maze $level',
  ({ layout, level, scatter, chase }) => {
    const floor = [...layout.floor]

    it.each(STRATEGIES.map((strategy) => [strategy.name, strategy] as const))(
      'the %s reaches a still player from every placement, within one chase',
      (_, strategy) => {
        const movesInAChase = (chase * 3) / 4
        const preyCells = floor.filter((_cell, index) => index % CELLS_PER_PREY === 0)
        expect(
          preyCells.filter((cell) => longestHunt(layout, strategy, player('A', cell)) > movesInAChase),
        ).toEqual([])
      },
      30_000,
    )

    it.each([2, 4] as const)(
      '%i monsters placed at random never jam each other on the way to a still player',
      (count) => {
        const start = arcadeAt(level, 1, count)
        const spared = floor.filter((cell) => {
          const free = floor.filter((other) => other !== cell)
          const monsters = start.monsters.flatMap((_, index) =>
            free.splice(randomBelow(cell * 4 + index, free.length)[0], 1),
          )
          const state = {
            ...start,
            monsters,
            players: [player('A', cell)],
            pellets: new Set(free.slice(0, 1)),
          }
          return !untilCapture(state, scatter + chase).players[0]!.caught
        })
        expect(spared).toEqual([])
      },
    )
  },
)

describe('strategies differ', () => {
  const ways = (strategy: Strategy, mover: Partial<Mover>, prey: Player): Heading[] =>
    strategy({ layout: AVENUES, cell: at(4, 4), heading: null, blocked: [], ...mover }, prey).map(
      ({ heading }) => heading,
    )

  it('the ambusher makes for where the prey is heading', () => {
    const prey = player('A', at(1, 6), { heading: RIGHT })
    expect(ways(chaser, { cell: at(4, 10) }, prey)).toEqual([LEFT, UP])
    expect(ways(ambusher, { cell: at(4, 10) }, prey)).toEqual([UP])
  })

  it('the flanker avoids the way that another monster has taken', () => {
    const prey = player('A', at(4, 1))
    expect(ways(chaser, { blocked: [at(4, 2)] }, prey)).toEqual([LEFT])
    expect(ways(flanker, { blocked: [at(4, 2)] }, prey)).toEqual([DOWN])
  })

  it('the roller does not turn back', () => {
    const mover = { cell: at(4, 5), heading: RIGHT } as const
    expect(ways(chaser, mover, player('A', at(4, 1)))).toEqual([LEFT])
    expect(ways(roller, mover, player('A', at(4, 1)))).toEqual([RIGHT])
  })
})

describe('monsters', () => {
  const { scatter, chase } = levelOf({ level: 1 })

  it('scatter to their corners, then chase, then scatter again', () => {
    const start = { ...arcadeAt(1, 1, 2), monsters: [at(4, 2), at(13, 13)], players: [player('A', at(4, 9))] }
    const moveAt = (clock: number): Cell | undefined =>
      play(withArcade(start, { clock, flipped: false }), '.').monsters[0]
    expect([0, scatter - 1, scatter, scatter + chase - 1].map(moveAt)).toEqual(
      [1, 1, 3, 3].map((column) => at(4, column)),
    )
    expect(play(withArcade(start, { clock: scatter + chase - 2 }), '..').arcade?.clock).toBe(0)
  })

  it.each([2, 4] as const)('favour neither seat when there are %i', (count) => {
    const captures = Array.from({ length: 300 }, (_, seed) =>
      untilCapture(arcadeAt(1, 2, count, seed), scatter + chase),
    )
    const [a, b] = [0, 1].map((index) => captures.filter(({ players }) => players[index]!.caught).length)
    expect(a! + b!).toBeGreaterThanOrEqual(300)
    expect(Math.abs(a! - b!)).toBeLessThan(50)
  })
})
