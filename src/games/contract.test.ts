import { describe, expect, test } from 'vitest'
import { bySeat, PAIR, PLAYER_COUNTS, seatsOf, winnerOf } from '../match/game.ts'
import { isValid } from '../match/validate.ts'
import { GAMES } from './index.ts'
import { drawsFrom } from './kit/random.ts'

const SEEDS = 12
const subjects = import.meta.glob('./*/testing/subject.ts', { eager: true, import: 'subject' })

/** The state as it comes out of the store on another device. */
const stored = (game, state) => game.decode(JSON.parse(JSON.stringify(game.encode(state))))

function* randomMatches(subject) {
  const { game, setups, maxSteps } = subject
  for (let seed = 1; seed <= Math.max(SEEDS, setups.length); seed++) {
    const below = drawsFrom(seed)
    const setup = { ...setups[seed % setups.length], seed: below(2 ** 31), round: below(3) }
    const [states, inputs] = [[game.setup(setup)], []]
    while (inputs.length < maxSteps && !game.outcome(states.at(-1))) {
      const draw = (seat) =>
        Array.from({ length: 1 + below(game.inputsPerTick ?? 1) }, () =>
          seatsOf(setup.players).includes(seat) ? subject.randomInput(states.at(-1), seat, below) : null,
        ).filter((input) => input !== null)
      inputs.push(bySeat(draw))
      states.push(game.step(states.at(-1), inputs.at(-1)))
    }
    yield { setup, states, inputs, at: (step) => `seed ${seed}, step ${step}, ${JSON.stringify(setup)}` }
  }
}

describe.each(GAMES.map(({ id }) => id))('%s', (id) => {
  const subject = subjects[`./${id}/testing/subject.ts`]
  const { game } = subject
  const matches = [...randomMatches(subject)]

  test('random play does real work, with well-formed options and inputs', () => {
    expect(game.id).toBe(id)
    const ended = matches.filter(({ states }) => game.outcome(states.at(-1)))
    expect(new Set(ended.map(({ setup }) => setup.players))).toEqual(
      new Set(PLAYER_COUNTS.slice(game.players.min - 1, game.players.max)),
    )
    expect(matches.flatMap(({ inputs }) => inputs.flatMap(({ A }) => A)).length).toBeGreaterThan(50)
    for (const { setup, inputs } of matches) {
      expect(isValid(game.options, setup.options)).toBe(true)
      const entered = inputs.flatMap((tick) => Object.values(tick).flat())
      expect(entered.filter((input) => !isValid(game.input, input))).toEqual([])
    }
  })

  test('the same seed and inputs give the same states, also through the store at every step', () => {
    for (const { setup, states, inputs, at } of matches) {
      let state = game.setup(setup)
      for (const [step, expected] of states.entries()) {
        state = stored(game, state)
        expect(state, at(step)).toEqual(expected)
        if (inputs[step]) state = game.step(state, inputs[step])
      }
    }
  })

  test('its invariants hold at each step', () => {
    for (const { states, at } of matches) {
      for (const [step, state] of states.entries()) {
        const holds = {
          ...subject.invariants(state, states[step - 1] ?? null),
          'scores are integers': Object.values(game.scores(state)).every(Number.isInteger),
          'a tick takes time': !game.tickMs || game.tickMs(state) >= 1,
          'its numbers are integers': !/[:,[]-?\d+\.\d/.test(JSON.stringify([game.encode(state).rest])),
        }
        expect(
          Object.keys(holds).filter((name) => !holds[name]),
          at(step),
        ).toEqual([])
      }
    }
  })

  test('a result gives every seat a place if there are more than two, and else none', () => {
    for (const { setup, states, at } of matches) {
      const { winner, places } = game.outcome(states.at(-1)) ?? {}
      if (winner === undefined) continue
      expect(Object.keys(places ?? {}), at('last')).toEqual(setup.players > 2 ? seatsOf(setup.players) : [])
      if (places) expect(winner, at('last')).toBe(winnerOf(places))
    }
  })

  test('what each seat and a watcher may see survives encoding and has the same result', () => {
    for (const { setup, states, at } of matches) {
      for (const [step, state] of states.entries()) {
        const views = game.viewFor ? PAIR.map((seat) => game.viewFor(state, seat)) : [state]
        if (game.viewForWatcher) views.push(game.viewForWatcher(views[1], setup))
        for (const view of views) {
          expect(stored(game, view), at(step)).toEqual(view)
          expect(game.outcome(view), at(step)).toEqual(game.outcome(state))
        }
      }
    }
  })

  test('data that is no state of this game is refused', () => {
    const { grid, rest } = game.encode(matches[0].states[0])
    const broken = [
      { grid: grid.slice(1), rest },
      { grid: `\u{1f4a5}${grid.slice(2)}`, rest },
      { grid, rest: 'junk' },
    ]
    for (const encoded of broken) expect(() => game.decode(encoded)).toThrow()
  })
})
