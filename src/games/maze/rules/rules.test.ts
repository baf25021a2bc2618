import fc from 'fast-check'
import * as v from 'valibot'
import { describe, expect, it } from 'vitest'
import { DOWN, LEFT, otherSeat, RIGHT, UP } from '../../../match/game.ts'
import { at, cells, play, player } from '../testing/fixtures.ts'
import { CLASSIC } from './layout.ts'
import { maze } from './rules.ts'
import type { MazeOptions, MazeState, Player } from './state.ts'

/** Found by a beam search over these rules. A letter a step: left, up, right, down. */
const WINNING_MOVES =
  'RRRRRURDRRRRRRUUUUUUUUUUUUDDDLLULULLULDLLDDRRRRRDRRDDDDDDLULDDLLURULLDLULDLLURUL' +
  'LURRUULURULULLURRRDRDDRRDLDDRRRRUURLLULDLLLLDLDLLDDDDUUUUUUUUUUURRRRRRRDRRR'

function start(players: 1 | 2, monsters: MazeOptions['monsters']): MazeState {
  return maze.setup({ options: { mode: 'classic', monsters }, seed: 1, players, round: 0 })
}

/** A pellet in a far corner keeps the match going. */
function position(players: Player[], rest: Partial<MazeState> = {}): MazeState {
  return {
    players,
    pellets: new Set([at(1, 1)]),
    monsters: [],
    beat: 0,
    nap: 0,
    random: 1,
    arcade: null,
    ...rest,
  }
}

describe('Classic', () => {
  it('has 132 pellets, two of them under the monsters', () => {
    const state = start(1, 2)
    expect(state.pellets.size).toBe(132)
    expect(state.monsters).toEqual([at(2, 2), at(11, 3)])
    expect(state.monsters.every((cell) => state.pellets.has(cell))).toBe(true)
  })

  it('is won by a scripted player against two monsters', () => {
    expect(maze.outcome(play(start(1, 2), WINNING_MOVES.slice(0, -1)))).toBeNull()
    const end = play(start(1, 2), WINNING_MOVES)
    expect(maze.outcome(end)).toEqual({ winner: 'A', reason: 'cleared' })
    expect(maze.scores(end)).toEqual({ A: 132, B: 0 })
  })

  it('is lost by being caught, and then stays as it ended', () => {
    const end = play(start(1, 2), '.'.repeat(30))
    expect(maze.outcome(end)).toEqual({ winner: null, reason: 'caught' })
    expect(play(end, 'RU')).toBe(end)
  })

  it('is the default, with two monsters, and refuses other modes, other counts and unknown headings', () => {
    expect(v.parse(maze.options, {})).toEqual({ mode: 'classic', monsters: 2 })
    expect(v.is(maze.options, { mode: 'other' })).toBe(false)
    expect(v.is(maze.options, { monsters: 3 })).toBe(false)
    expect([0, 5, '1', null].some((input) => v.is(maze.input, input))).toBe(false)
  })
})

describe('a player', () => {
  it('waits for a first heading, then runs until a wall', () => {
    expect(cells(play(start(1, 0), '..'))).toEqual([at(13, 1)])
    expect(cells(play(start(1, 0), 'R'.padEnd(20, '.')))).toEqual([at(13, 13)])
  })

  it('keeps an early turn until it is possible', () => {
    expect(cells(play(start(1, 0), 'RU....'))).toEqual([at(12, 6)])
  })

  it('drops a kept turn for a newer one', () => {
    expect(cells(play(start(1, 0), 'RUR...'))).toEqual([at(13, 7)])
  })
})

describe('a monster', () => {
  it.each([
    ['closes the larger gap', at(5, 5), at(6, 9), at(5, 6)],
    ['goes vertically on a tie', at(4, 4), at(6, 6), at(5, 4)],
    ['takes the other axis at a wall', at(6, 8), at(11, 9), at(6, 9)],
    ['waits when a wall is the only way closer', at(6, 8), at(11, 8), at(6, 8)],
  ])('%s', (_, monster, prey, expected) => {
    expect(play(position([player('A', prey)], { monsters: [monster] }), '.').monsters).toEqual([expected])
  })

  it('rests every fourth step', () => {
    const state = position([player('A', at(5, 13))], { monsters: [at(5, 3)] })
    const visited = [1, 2, 3, 4, 5, 6, 7, 8].map((steps) => play(state, '.'.repeat(steps)).monsters[0])
    expect(visited).toEqual([4, 5, 6, 6, 7, 8, 9, 9].map((column) => at(5, column)))
  })

  it('does not enter the cell of another', () => {
    const state = position([player('A', at(11, 8))], { monsters: [at(5, 8), at(6, 8)] })
    expect(play(state, '.').monsters).toEqual(state.monsters)
  })

  it('chases the nearer player who is still in', () => {
    const chase = (caught: boolean): MazeState =>
      play(
        position([player('A', at(5, 3)), player('B', at(5, 11), { caught })], { monsters: [at(5, 8)] }),
        '.',
      )
    expect(chase(false).monsters).toEqual([at(5, 9)])
    expect(chase(true).monsters).toEqual([at(5, 7)])
  })

  it('favours neither of two players who are equally near', () => {
    const state = position([player('A', at(5, 4)), player('B', at(5, 12))], { monsters: [at(5, 8)] })
    const moves = Array.from({ length: 1000 }, (_, random) => play({ ...state, random }, '.').monsters[0])
    expect(Math.abs(moves.filter((cell) => cell === at(5, 7)).length - 500)).toBeLessThan(50)
  })
})

describe('two players', () => {
  it('start in opposite corners, and each steers and scores for itself', () => {
    const state = play(start(2, 0), '..R', 'U..')
    expect(cells(state)).toEqual([at(13, 2), at(10, 13)])
    expect(maze.scores(state)).toEqual({ A: 1, B: 3 })
  })

  it('both stop short of a pellet that both want, until one turns away', () => {
    const state = position([player('A', at(5, 5)), player('B', at(5, 7))], { pellets: new Set([at(5, 6)]) })
    const stuck = play(state, 'R.', 'L.')
    expect(cells(stuck)).toEqual(cells(state))
    expect(maze.scores(stuck)).toEqual({ A: 0, B: 0 })
    expect(maze.scores(play(stuck, 'U'))).toEqual({ A: 0, B: 1 })
  })

  it('cannot pass through each other, but either can follow the other', () => {
    const state = position([player('A', at(5, 5)), player('B', at(5, 6))])
    expect(cells(play(state, 'R', 'L'))).toEqual(cells(state))
    expect(cells(play(state, 'R', '.'))).toEqual(cells(state))
    expect(cells(play(state, 'R', 'R'))).toEqual([at(5, 6), at(5, 7)])
    expect(cells(play(state, 'L', 'L'))).toEqual([at(5, 4), at(5, 5)])
  })

  it('have equal rights: swapping the seats swaps the result', () => {
    const swapped = (state: MazeState): MazeState => ({
      ...state,
      players: state.players.map((one) => ({ ...one, seat: otherSeat(one.seat) })).toReversed(),
    })
    const near = position([player('A', at(5, 5)), player('B', at(5, 7))], { pellets: CLASSIC.floor })
    const moves = fc.stringMatching(/^[LURD.]{12}$/)
    fc.assert(
      fc.property(moves, moves, (one, other) => {
        expect(swapped(play(swapped(near), other, one))).toEqual(play(near, one, other))
      }),
      { seed: 1, numRuns: 300 },
    )
  })

  it('go on when one is caught, who leaves the grid and blocks nobody', () => {
    const state = play(position([player('A', at(5, 6), { caught: true }), player('B', at(5, 7))]), 'U', 'L')
    expect(cells(state)).toEqual([at(5, 6), at(5, 6)])
    expect(maze.encode(state).grid).not.toContain('2')
    expect(maze.outcome(state)).toBeNull()
  })

  it.each([
    [9, 4, 'A'],
    [4, 9, 'B'],
    [4, 4, null],
  ])('with scores %i and %i have the winner %s, whoever is caught', (scoreA, scoreB, winner) => {
    const a = player('A', at(5, 5), { score: scoreA, caught: true })
    const b = player('B', at(5, 9), { score: scoreB })
    expect(maze.outcome(position([a, { ...b, caught: true }]))).toEqual({ winner, reason: 'caught' })
    expect(maze.outcome(position([a, b], { pellets: new Set() }))).toEqual({ winner, reason: 'cleared' })
  })
})

describe('traps', () => {
  it('a monster leaves a pellet where it found one, and none where it found none', () => {
    const state = position([player('A', at(5, 13))], { monsters: [at(5, 3)], pellets: new Set([at(5, 4)]) })
    const row = (steps: string): string => maze.encode(play(state, steps)).grid.slice(at(5, 3), at(5, 7))
    expect(['', '.', '..', '...'].map(row)).toEqual(['3044', '4344', '4034', '4043'])
  })

  it('no win is declared while a pellet lies under a monster', () => {
    const pellets = new Set([at(11, 8), at(6, 8)])
    const state = play(position([player('A', at(11, 7))], { monsters: [at(6, 8), at(5, 8)], pellets }), 'R')
    expect(maze.encode(state).grid).not.toContain('0')
    expect(maze.outcome(state)).toBeNull()
    expect(maze.outcome(maze.decode(maze.encode(state)))).toBeNull()
  })

  it.each([
    [LEFT, at(5, 4)],
    [UP, at(4, 5)],
    [RIGHT, at(5, 6)],
    [DOWN, at(6, 5)],
  ] as const)('a player heading %i cannot swap cells with a monster', (heading, monster) => {
    for (const beat of [0, 1, 2, 3]) {
      const pellets = new Set([monster])
      const state = play(
        position([player('A', at(5, 5), { heading })], { monsters: [monster], beat, pellets }),
        '.',
      )
      expect(maze.outcome(state)).toEqual({ winner: null, reason: 'caught' })
      expect(maze.scores(state).A).toBe(0)
    }
  })

  it('the last pellet wins before a monster next to it can move', () => {
    const state = position([player('A', at(5, 5))], { monsters: [at(5, 7)], pellets: new Set([at(5, 6)]) })
    expect(play(state, 'R').players[0]).toMatchObject({ score: 1, caught: false })
  })
})
