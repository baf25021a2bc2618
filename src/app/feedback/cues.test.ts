import { describe, expect, it } from 'vitest'
import { gomokuCues } from '../../games/gomoku/kit.ts'
import { applyInput, gomoku } from '../../games/gomoku/rules/rules.ts'
import { hideCues } from '../../games/hide/kit.ts'
import { hide } from '../../games/hide/rules/rules.ts'
import { viewFor } from '../../games/hide/rules/sight.ts'
import { LAY_MINE, type HideState, type Player } from '../../games/hide/rules/state.ts'
import type { GameKit } from '../../games/kit/kit.ts'
import { mazeCues } from '../../games/maze/kit.ts'
import { layoutOf } from '../../games/maze/rules/levels.ts'
import { arcadeAt, untilCapture } from '../../games/maze/testing/fixtures.ts'
import { puzzleCues } from '../../games/puzzle/kit.ts'
import { puzzle } from '../../games/puzzle/rules/rules.ts'
import { snakeCues } from '../../games/snake/kit.ts'
import { at, fieldWith, snakeAt } from '../../games/snake/testing/fixtures.ts'
import { DOWN, type BySeat } from '../../match/game.ts'
import { ABANDONED, type BoardView, type MatchView, type SessionView } from '../../match/view.ts'
import { createCueTracker } from './cues.ts'

type Change = Partial<BoardView & SessionView>

/** Its state is the score. */
const START = {
  id: 'first',
  game: { scores: (state: BySeat<number>) => state },
  lineup: 'two-devices',
  seats: ['A', 'B'],
  seat: 'A',
  bots: [],
  phase: 'playing',
  pauseCause: null,
  countdown: null,
  state: { A: 0, B: 0 },
  pending: { A: [], B: [] },
  outcome: null,
} as unknown as BoardView & SessionView

/** What is heard at each view, with a dash for silence. */
function heard(
  views: readonly Change[],
  kit: Parameters<ReturnType<typeof createCueTracker>>[0] = {},
): string {
  const soundsFor = createCueTracker()
  const split = (all: typeof START): MatchView => ({ board: all, session: all })
  return views.map((view) => soundsFor(kit, split({ ...START, ...view })).join('+') || '-').join(' ')
}

const count = (countdown: number): Change => ({ phase: 'countdown', countdown })
const paused = (pauseCause: SessionView['pauseCause']): Change => ({ phase: 'paused', pauseCause })
const score = (A: number, B = 0): Change => ({ state: { A, B } })
const over = (winner: 'A' | 'B' | null, reason = 'rules'): Change => ({
  phase: 'over',
  outcome: { winner, reason },
})

describe('in any game', () => {
  it('counts down and goes', () => {
    expect(heard([paused('you'), count(3), count(3), count(2), count(1), {}])).toBe(
      '- count - count count go',
    )
  })

  it('sounds the points of whoever plays on this device', () => {
    expect(heard([{}, score(1), score(1, 1)])).toBe('- score -')
    expect(heard([{}, { ...score(0, 1), lineup: 'shared-device' }])).toBe('- score')
  })

  it('sounds a point once, though it is drawn ahead, taken back and made again', () => {
    expect(heard([{}, score(1), score(0), score(1), score(2)])).toBe('- score - - score')
  })

  it('starts afresh at a rematch', () => {
    const next = { id: 'second' }
    expect(heard([{}, score(1), { ...next, ...count(3) }, next, { ...next, ...score(1) }])).toBe(
      '- score count go score',
    )
  })

  it.each<[Change, string]>([
    [over('A'), 'win'],
    [over('B'), 'loss'],
    [over(null), 'draw'],
    [{ ...over(null), lineup: 'alone' }, 'loss'],
    [{ ...over('B'), lineup: 'shared-device' }, 'win'],
    [over(null, ABANDONED), '-'],
    [{ ...over('B'), seat: null }, 'win'],
    [{ phase: 'over', outcome: { winner: null, reason: 'rules', places: { A: 3, B: 1, C: 1 } } }, 'loss'],
  ])('ends %j with %s', (end, sound) => {
    expect(heard([{}, end, end])).toBe(`- ${sound} -`)
  })

  it('tells of a link that is lost and comes back', () => {
    expect(heard([{}, paused('partner-unreachable'), paused('catching-up')])).toBe('- link-lost link-back')
  })

  it('tells of a return when the player is back, and not when a bot stands in', () => {
    const standIn: Change = { bots: ['B'] }
    expect(heard([{}, paused('partner-unreachable'), standIn, standIn, {}])).toBe('- link-lost - - link-back')
  })

  it('is silent while a reloaded page finds its partner and catches up', () => {
    const reload = [paused('partner-unreachable'), paused('catching-up')]
    expect(heard([...reload, score(9)])).toBe('- - -')
    expect(heard([...reload, over('A')])).toBe('- - -')
    expect(heard([over('A'), over('A')])).toBe('- -')
  })
})

describe('a game’s own', () => {
  function own(cues: (before: never, after: never) => unknown, views: readonly Change[]): string {
    return heard(views, { cues: cues as NonNullable<GameKit['cues']>, describeSeat: () => '' })
  }
  const ofStates = (...states: unknown[]): Change[] => states.map((state) => ({ state }))
  const setup = { seed: 1, players: 2, round: 0 } as const

  it('gomoku: a stone when it is placed and not when it is confirmed, a reply, a request and a takeback', () => {
    const start = gomoku.setup({ ...setup, options: { size: 15, level: 'easy' } })
    const move = { kind: 'place', at: 0, cell: 0 } as const
    const placed = applyInput(start, 'A', move)
    const answered = applyInput(placed, 'B', { kind: 'place', at: 1, cell: 1 })
    const asked = applyInput(answered, 'B', { kind: 'ask-takeback', at: 2 })
    const undone = applyInput(asked, 'A', { kind: 'allow', at: 2 })
    const views = [{ state: start }, { state: start, pending: { A: [move], B: [] } }]
    expect(own(gomokuCues, [...views, ...ofStates(placed, answered, asked, undone)])).toBe(
      '- place - rival-place alert undo',
    )
  })

  it('puzzle: one’s own slide, at once and only once', () => {
    const start = puzzle.setup({ ...setup, options: { size: 3, picture: 0 } })
    const pending = { A: [{ heading: DOWN }], B: [] } as const
    const slid = puzzle.step(start, pending)
    const rivalSlid = puzzle.step(slid, { A: [], B: pending.A })
    expect(own(puzzleCues, [{ state: start }, { state: start, pending }, ...ofStates(slid, rivalSlid)])).toBe(
      '- slide - -',
    )
  })

  it('maze: a power pellet once, a cleared level and a capture', () => {
    const start = arcadeAt(1, 1, 2)
    const [power] = layoutOf(start).powerCells
    const powered = { ...start, pellets: new Set([...start.pellets].filter((cell) => cell !== power)) }
    const cleared = { ...start, pellets: new Set() }
    expect(own(mazeCues, ofStates(start, powered, start, powered))).toBe('- power - -')
    expect(own(mazeCues, ofStates({ ...start, pellets: new Set([-1]) }, cleared))).toBe('- level')
    expect(own(mazeCues, ofStates(start, untilCapture(start, 500)))).toBe('- hit')
  })

  it('snake: a new level and a crash', () => {
    const snake = snakeAt('A', at(5, 5), [DOWN])
    const states = [{}, { score: 100 }, { score: 100, alive: false }].map((change) =>
      fieldWith([{ ...snake, ...change }]),
    )
    expect(own(snakeCues, ofStates(...states))).toBe('- level hit')
  })

  it('hide and seek: one’s own mine, a stun and a sighting, and nothing of a rival out of sight', () => {
    const start = hide.setup({ ...setup, options: { seconds: 30, map: 'classic', role: 'seeker' } })
    const change = (state: HideState, seat: 'A' | 'B', to: Partial<Player>): HideState => ({
      ...state,
      players: { ...state.players, [seat]: { ...state.players[seat], ...to } },
    })
    const rivalLaid = hide.step(start, { A: [], B: [LAY_MINE] })
    const laid = hide.step(rivalLaid, { A: [LAY_MINE], B: [] })
    const rivalStunned = change(laid, 'B', { stun: 10 })
    const stunned = change(rivalStunned, 'A', { stun: 10 })
    const near = change(stunned, 'B', { cell: stunned.players.A!.cell + 1 })
    const states = [start, rivalLaid, laid, rivalStunned, stunned, near].map((state) => viewFor(state, 'A'))
    expect(own(hideCues, ofStates(...states))).toBe('- - place - hit alert')
  })
})
