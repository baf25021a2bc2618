import { describe, expect, it } from 'vitest'
import { RIGHT } from '../../../match/game.ts'
import type { Cell } from '../../kit/grid.ts'
import { describeScore } from '../listing.ts'
import { arcadeAt, asArcade, at, cells, play, player } from '../testing/fixtures.ts'
import { ARCHES, AVENUES } from './arcade-mazes.ts'
import { HOLD, READY } from './arcade-rules.ts'
import { levelOf } from './levels.ts'
import { stepsTo } from './paths.ts'
import { finalScoreOf, maze } from './rules.ts'
import { isOut, withArcade, type Arcade, type ArcadeState, type MazeState, type Player } from './state.ts'

const FRIGHTENED = { heading: null, frightened: true, sleep: 0 }
const POWERED = { power: 20, minds: [FRIGHTENED, FRIGHTENED] }

/** The first maze, with one monster where it is wanted and the other far away. */
function position(players: Player[], monster: Cell, arcade: Partial<Arcade> = {}): ArcadeState {
  const start = arcadeAt(1, players.length === 1 ? 1 : 2, 2)
  return withArcade({ ...start, players, monsters: [monster, at(11, 12)] }, arcade)
}

const idle = (state: MazeState, steps: number): ArcadeState => asArcade(play(state, '.'.repeat(steps)))
const reloaded = (state: MazeState): MazeState => maze.decode(maze.encode(state))

describe('lives', () => {
  const caught = play(
    position([player('A', at(4, 4))], at(4, 6), { clock: levelOf({ level: 1 }).scatter }),
    'R',
  )

  it('a capture costs one, stops play, and puts everyone back with pellets and score kept', () => {
    expect(caught.arcade?.lives).toEqual({ A: 2, B: 0 })
    expect(idle(caught, HOLD - READY - 1).monsters).toEqual(caught.monsters)
    const back = idle(caught, HOLD)
    expect(back.players).toEqual([player('A', at(13, 1), { score: 1 })])
    expect(new Set(back.monsters)).toEqual(new Set([at(6, 5), at(6, 9)]))
    expect(back.pellets).toEqual(caught.pellets)
  })

  it('a turn counts once the player is back at the start, and not before', () => {
    expect(cells(play(caught, 'U'.padEnd(HOLD + 1, '.')))).toEqual([at(13, 1)])
    expect(cells(play(idle(caught, HOLD - READY), 'U'.padEnd(READY + 1, '.')))).toEqual([at(12, 1)])
  })

  it('a caught player counts as out only with none left, as always in Classic', () => {
    expect(isOut(caught, 'A')).toBe(false)
    expect(isOut(withArcade(asArcade(caught), { lives: { A: 0, B: 0 } }), 'A')).toBe(true)
    expect(isOut({ ...caught, arcade: null }, 'A')).toBe(true)
    expect(isOut({ ...idle(caught, HOLD), arcade: null }, 'A')).toBe(false)
    expect(isOut(caught, 'B')).toBe(false)
  })

  it('the third capture ends the match', () => {
    const end = idle(arcadeAt(1, 1, 2), 400)
    expect(end.arcade.lives.A).toBe(0)
    expect(maze.outcome(end)).toEqual({ winner: null, reason: 'caught' })
  })

  it('a player with none left stays out while the other plays on, and can still win on points', () => {
    const players = [player('A', at(4, 4), { score: 9 }), player('B', at(13, 8))]
    const out = idle(play(position(players, at(4, 5), { lives: { A: 1, B: 3 } }), 'R'), HOLD)
    expect(out.arcade.lives).toEqual({ A: 0, B: 3 })
    expect(maze.encode(out).grid).not.toContain('2')
    expect(maze.outcome(out)).toBeNull()
    expect(maze.outcome(idle(out, 400))).toEqual({ winner: 'A', reason: 'caught' })
  })
})

describe('a power pellet', () => {
  it('is a 0 in the grid, is worth 5, and frightens the monsters for a time', () => {
    const start = position([player('A', at(4, 1))], at(1, 12))
    expect(maze.encode(start).grid[at(3, 1)]).toBe('0')
    const powered = play(start, 'U')
    const frightened = (steps: number): boolean[] =>
      idle(powered, steps).arcade.minds.map((mind) => mind.frightened)
    const { power } = levelOf({ level: 1 })
    expect(maze.scores(powered).A).toBe(5)
    expect(frightened(power - 2)).toEqual([true, true])
    expect(frightened(power - 1)).toEqual([false, false])
  })

  it('makes monsters flee at half speed', () => {
    expect(idle(position([player('A', at(1, 10))], at(1, 11), POWERED), 4).monsters[0]).toBe(at(1, 13))
  })

  it('lets a player eat a monster, which wakes far from the player and is dangerous again', () => {
    const fed = asArcade(play(position([player('A', at(6, 4))], at(6, 5), POWERED), 'R'))
    expect(fed.players[0]).toMatchObject({ caught: false, score: 21 })
    expect(maze.encode(fed).grid.match(/3/g)).toHaveLength(2)
    expect(stepsTo(AVENUES, at(6, 5))(fed.monsters[0]!)).toBeGreaterThanOrEqual(5)
    expect(reloaded(fed)).toEqual(fed)
    expect(play({ ...fed, monsters: [at(6, 6), at(11, 12)] }, 'R').players[0]?.caught).toBe(true)
  })
})

describe('levels', () => {
  function lastPellet(level: number): MazeState {
    return play({ ...arcadeAt(level, 1, 2), pellets: new Set([at(13, 2)]) }, 'R')
  }

  it('a cleared maze leads to the next, full of pellets, with score and lives kept', () => {
    expect(maze.outcome(lastPellet(1))).toBeNull()
    const next = idle(reloaded(lastPellet(1)), HOLD)
    expect(next.arcade).toMatchObject({ level: 2, lives: { A: 3 } })
    expect(next.pellets.size).toBe(ARCHES.floor.size - 1)
    expect(maze.scores(next).A).toBe(1)
    expect(reloaded(next)).toEqual(next)
  })

  it('the last maze wins the match', () => {
    expect(maze.outcome(lastPellet(5))).toEqual({ winner: 'A', reason: 'cleared' })
  })
})

describe('traps in Arcade', () => {
  it('no level is cleared while a power pellet lies under a monster', () => {
    const state = { ...position([player('A', at(4, 4))], at(3, 1)), pellets: new Set([at(3, 1)]) }
    expect(maze.encode(state).grid).not.toContain('0')
    expect(idle(reloaded(state), 1)).toMatchObject({ pellets: state.pellets, arcade: { hold: 0 } })
  })

  it.each([0, 1, 2, 3])('a player cannot swap cells with a monster, at beat %i', (beat) => {
    const meeting = (arcade: Partial<Arcade>): Player | undefined =>
      play({ ...position([player('A', at(4, 5), { heading: RIGHT })], at(4, 6), arcade), beat }, '.')
        .players[0]
    expect(meeting({})).toMatchObject({ caught: true, score: 0 })
    expect(meeting(POWERED)).toMatchObject({ caught: false, score: 21 })
  })

  it('a cornered, frightened monster does not step on to a player', () => {
    const state = position([player('A', at(1, 2)), player('B', at(2, 1))], at(1, 1), POWERED)
    expect(idle(state, 4).monsters[0]).toBe(at(1, 1))
  })
})

it.each<[string, Partial<Arcade>]>([
  ['a fourth life', { lives: { A: 4, B: 0 } }],
  ['lives for an empty seat', { lives: { A: 3, B: 1 } }],
  ['a player on the board with no life', { lives: { A: 0, B: 0 } }],
  ['monsters without minds', { minds: [] }],
  ['fright without power', { minds: POWERED.minds }],
  ['endless power', { power: 999 }],
])('decoding refuses %s', (_, change) => {
  expect(() => reloaded(withArcade(arcadeAt(1, 1, 2), change))).toThrow(/^Not a maze state: /)
})

it('a personal best belongs to one mode and one number of monsters', () => {
  const classic = maze.setup({ options: { mode: 'classic', monsters: 2 }, seed: 1, players: 1, round: 0 })
  const scores = [classic, arcadeAt(1, 1, 2), arcadeAt(1, 1, 4)].map((state) => finalScoreOf(state, 90))
  expect(new Set(scores.map(({ category }) => category)).size).toBe(3)
  expect(scores.map(describeScore)).toEqual([
    '90 pellets, 2 monsters',
    '90 points in Arcade, 2 monsters',
    '90 points in Arcade, 4 monsters',
  ])
})

it('a match without a point sets no personal best', () => {
  expect(finalScoreOf(arcadeAt(1, 1, 2), 0)).toBeNull()
})
