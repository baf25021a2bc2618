import { describe, expect, test } from 'vitest'
import { DOWN, LEFT, RIGHT, UP } from '../../../match/game.ts'
import { liveMines, replayOf, trailOf } from './moves.ts'
import { hide } from './rules.ts'
import { LAY_MINE, LIMITS, STUN_TICKS } from './state.ts'

const KEYS = { l: [LEFT], u: [UP], r: [RIGHT], d: [DOWN], m: [LAY_MINE] }
const at = (row, column) => row * 12 + column

function begin({ round = 0, seed = 1, ...options } = {}) {
  return hide.setup({
    options: { seconds: 30, map: 'classic', role: 'seeker', ...options },
    seed,
    round,
    players: 2,
  })
}

function placed(A, B, state = begin()) {
  return { ...state, players: { A: { ...state.players.A, ...A }, B: { ...state.players.B, ...B } } }
}

/** A key a tick for each seat; a dash presses nothing. */
function play(from, A, B = '') {
  let state = from
  for (let tick = 0; tick < Math.max(A.length, B.length); tick++)
    state = hide.step(state, { A: KEYS[A[tick]] ?? [], B: KEYS[B[tick]] ?? [] })
  return state
}

describe('the chase', () => {
  test('the classic map has the seeker on the left and the hider on the right', () => {
    expect(hide.encode(begin()).grid.slice(at(6, 0), at(7, 0))).toBe('#S..#.....H#')
  })

  test('a press is one step, and walls stop it', () => {
    expect(play(begin(), 'r--').players.A.cell).toBe(at(6, 2))
    expect(play(begin(), 'rrrr').players.A.cell).toBe(at(6, 3))
  })

  test('trap: many presses in a tick make one step', () => {
    expect(hide.step(begin(), { A: [UP, UP, UP], B: [] }).players.A.cell).toBe(at(5, 1))
  })

  test.each(['seeker', 'hider'])('trap: players cannot pass through each other (A is the %s)', (role) => {
    const state = play(placed({ cell: at(1, 4) }, { cell: at(1, 5) }, begin({ role })), 'r', 'l')
    expect(hide.outcome(state)).toEqual({ winner: role === 'seeker' ? 'A' : 'B', reason: 'found' })
  })

  test('following into a cell that the hider leaves is no capture', () => {
    expect(hide.outcome(play(placed({ cell: at(1, 4) }, { cell: at(1, 5) }), 'r', 'r'))).toBeNull()
  })

  test('a capture at the last tick wins, shows the seeker on top and ends all movement', () => {
    const state = play({ ...placed({ cell: at(1, 4) }, { cell: at(1, 5) }), tick: 149 }, 'r')
    expect(hide.scores(state)).toEqual({ A: 1, B: 0 })
    expect(hide.encode(state).grid).toMatch(/^[#.]*S[#.]*$/)
    expect(play(state, 'l', 'r')).toBe(state)
  })

  test.each(LIMITS)('the hider wins after exactly %i s', (seconds) => {
    const first = begin({ seconds })
    const almost = play(first, '-'.repeat((seconds * 1000) / hide.tickMs(first) - 1))
    expect(hide.outcome(almost)).toBeNull()
    expect(hide.outcome(play(almost, '-'))).toEqual({ winner: 'B', reason: 'time-up' })
  })

  test('roles swap at each round', () => {
    expect([0, 1, 2].map((round) => begin({ round }).seeker)).toEqual(['A', 'B', 'A'])
    expect([0, 1].map((round) => begin({ round, role: 'hider' }).seeker)).toEqual(['B', 'A'])
  })

  test('the public seed decides the map and nothing else', () => {
    const [one, other] = [1, 2].map((seed) => begin({ seed, map: 'random' }))
    expect(one.terrain).not.toBe(other.terrain)
    expect({ ...one, terrain: '' }).toEqual({ ...other, terrain: '' })
  })

  test('the replay repeats every state, through a stun and a head-on meeting', () => {
    const [A, B] = ['urrrrdrrr----------rr', 'llmrr--------------ll']
    const states = Array.from({ length: 21 }, (_, ticks) =>
      play(begin(), A.slice(0, ticks), B.slice(0, ticks)),
    )
    const last = hide.viewFor(states.at(-1), 'B')
    expect(hide.outcome(last)?.reason).toBe('found')
    expect(states.some(({ players }) => players.A.stun > 0)).toBe(true)
    expect(replayOf(last)).toEqual(states)
    expect(trailOf(last, 'A')).toEqual(states.map(({ players }) => players.A.cell))
  })
})

describe('mines', () => {
  const mined = placed({}, { mines: [at(5, 1)], stock: 2 })

  test('each player has three, one to a cell, and is safe from its own', () => {
    expect(play(begin(), 'mmumumumddd').players.A).toMatchObject({
      cell: at(6, 1),
      stun: 0,
      stock: 0,
      mines: [at(6, 1), at(5, 1), at(4, 1)],
    })
  })

  test('one stuns the rival for two seconds, once', () => {
    const stunned = play(mined, `u${'m'.padEnd(STUN_TICKS, 'u')}`)
    expect(stunned.players.A).toMatchObject({ cell: at(5, 1), stock: 3 })
    expect(play(stunned, 'udd').players.A).toMatchObject({ cell: at(6, 1), stun: 0 })
    expect(liveMines(stunned.players.B)).toEqual([])
  })

  test('a hider is not safe on its mine', () => {
    expect(hide.outcome(play(placed({}, { cell: at(5, 1) }, mined), 'u'))?.winner).toBe('A')
  })

  test('one that goes off out of sight stays on its owner’s map', () => {
    expect(hide.viewFor(play(mined, 'u-'), 'B')).toEqual(hide.viewFor(play(mined, '--'), 'B'))
  })

  test('one leaves the map when its owner sees the rival stunned on it', () => {
    const near = play(placed({}, { cell: at(5, 4) }, mined), 'u-', '-l')
    expect(hide.viewFor(near, 'B').players).toMatchObject({ A: { stun: STUN_TICKS - 1 }, B: { mines: [] } })
  })
})

describe('a view', () => {
  test('shows the rival within the 5 x 5 window, through walls, and nowhere else', () => {
    const seen = (cell) => hide.viewFor(placed({ cell: at(6, 3) }, { cell }), 'A').players.B !== null
    expect([at(6, 5), at(4, 1), at(8, 5)].map(seen)).toEqual([true, true, true])
    expect([at(6, 6), at(3, 4), at(9, 5)].map(seen)).toEqual([false, false, false])
  })

  test('never shows the mines of a rival in sight, or how many it has', () => {
    const view = (B) => hide.viewFor(placed({}, { cell: at(6, 3), ...B }), 'A')
    expect(view({ stock: 1, mines: [at(6, 2), at(1, 1)], spent: [at(1, 1)] })).toEqual(view({}))
  })

  test('drawn ahead, moves its own player as the host will, and declares no capture', () => {
    const start = placed({}, { cell: at(6, 2) })
    const ahead = (keys) => play(hide.viewFor(start, 'A'), keys)
    expect(ahead('lmu').players.A).toEqual(play(start, 'lmu').players.A)
    expect(ahead('r').players).toMatchObject({ A: { cell: at(6, 2) }, B: { cell: at(6, 2) } })
    expect(hide.outcome(ahead('r'))).toBeNull()
  })

  test('keeps what was explored, and no more', () => {
    const explored = (keys) => hide.viewFor(play(begin(), keys), 'A').terrain.replaceAll('?', '').length
    expect(['', 'r', 'rr', 'rrll'].map(explored)).toEqual([20, 25, 30, 30])
  })

  test('stays small however long the match is', () => {
    const late = play(begin({ seconds: 60 }), 'mumum'.padEnd(299, 'ud'))
    expect(JSON.stringify(hide.encode(hide.viewFor(late, 'A')).rest).length).toBeLessThan(50)
  })
})

describe('a watcher', () => {
  const setup = { options: { seconds: 10, map: 'random', role: 'seeker' }, seed: 5, round: 1, players: 2 }
  const start = hide.setup(setup)
  const watched = (state) => hide.viewForWatcher(hide.viewFor(state, 'B'), setup)

  test('sees the whole map and the clock, whatever the players do', () => {
    const [still, busy] = [play(start, '------'), play(start, 'mlumdd', 'rmuumr')]
    expect(hide.viewFor(busy, 'B')).not.toEqual(hide.viewFor(still, 'B'))
    expect(watched(busy)).toEqual(watched(still))
    expect(hide.encode(watched(busy))).toEqual({ grid: start.terrain, rest: ['B', 6, 50, null, null, null] })
  })

  test('sees nobody even while the two see each other, and everything at the reveal', () => {
    expect(watched(placed({ cell: start.players.B.cell + 1 }, {}, start))).toEqual(watched(start))
    const over = play(start, 'm'.padEnd(50, '-'))
    expect(watched(over)).toEqual(over)
  })
})

describe('decoding', () => {
  const { grid, rest } = hide.encode(play(begin(), 'u'))
  test.each([
    ['past the time limit', grid, rest.with(1, 151)],
    ['gap', `.${grid.slice(1)}`, rest],
    ['off the floor', grid, rest.with(3, [at(5, 1), 0, 2, [0], []])],
    ['does not match the players', grid, rest.with(0, 'B')],
    ['too many mines', grid, rest.with(3, [at(5, 1), 0, 3, [at(1, 1)], []])],
    ['do not match the clock', grid, rest.with(5, ['22', '0'])],
    ['hidden', grid, rest.with(1, 150).with(5, null)],
    ['no player', `?${grid.slice(1)}`, rest.with(3, null).with(4, null)],
  ])('refuses a state with the flaw "%s"', (flaw, brokenGrid, brokenRest) => {
    expect(() => hide.decode({ grid: brokenGrid, rest: brokenRest })).toThrow(flaw)
  })
})
