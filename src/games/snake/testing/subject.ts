import { HEADINGS, opposite } from '../../kit/grid.ts'
import type { TestSubject } from '../../kit/testing/subject.ts'
import { chooseTurn } from '../bot/bot.ts'
import { FOODS_AT_ONCE, snakeGame } from '../rules/rules.ts'
import {
  cellAhead,
  FASTER,
  isParty,
  levelOf,
  linksOf,
  SKIP,
  type SnakeInput,
  type SnakeOptions,
  type SnakeState,
} from '../rules/state.ts'

const INPUTS: readonly SnakeInput[] = [...HEADINGS, FASTER, SKIP]

export const subject: TestSubject<SnakeState, SnakeInput, SnakeOptions> = {
  game: snakeGame,
  setups: [false, true].flatMap((wrap) => [
    { players: 1, options: { level: 1, wrap, playOn: false } },
    { players: 2, options: { level: 3, wrap, playOn: false } },
    { players: 2, options: { level: 5, wrap, playOn: true } },
    { players: 3, options: { level: 2, wrap, playOn: wrap } },
    { players: 4, options: { level: 2, wrap, playOn: !wrap } },
  ]),
  maxSteps: 150,
  // Chance alone would crash before it ate anything.
  randomInput: (state, seat, below) =>
    below(3) === 0 ? (INPUTS[below(INPUTS.length)] ?? null) : chooseTurn(state, seat),
  invariants(state, before) {
    const { snakes, foods } = state
    const covered = [...snakes.flatMap(({ body }) => body), ...foods.map(({ cell }) => cell)]
    const steps = snakes.flatMap((snake, index) => {
      const earlier = before?.snakes[index]
      return earlier && snake.alive ? [{ snake, earlier }] : []
    })
    return {
      'nothing shares a cell': new Set(covered).size === covered.length,
      'there are four foods, or more from a dead snake':
        state.playOn || isParty(state) ? foods.length >= FOODS_AT_ONCE : foods.length === FOODS_AT_ONCE,
      'bodies are in one piece': snakes.every(
        ({ body }) => linksOf(body).length === Math.max(0, body.length - 1),
      ),
      'each cell of a body has a colour': snakes.every(({ body, colours }) => body.length === colours.length),
      'a living snake moves one cell, and never backwards': steps.every(
        ({ snake, earlier }) =>
          snake.body[0] === cellAhead(state, earlier.body[0], snake.heading) &&
          snake.heading !== opposite(earlier.heading),
      ),
      'a snake grows just when it scores': steps.every(
        ({ snake, earlier }) =>
          snake.body.length - earlier.body.length === Math.sign(snake.score - earlier.score),
      ),
      'the level never falls': !before || levelOf(state) >= levelOf(before),
    }
  },
}
