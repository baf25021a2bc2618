import { parse } from 'valibot'
import { afterEach, expect, test, vi } from 'vitest'
import { SEAT_COLOURS } from './kit/kit.ts'
import { CLASSIC } from './maze/rules/layout.ts'
import { maze } from './maze/rules/rules.ts'
import { createMazePainter } from './maze/ui/draw.ts'
import { snakeGame } from './snake/rules/rules.ts'
import { createSnakePainter } from './snake/ui/draw.ts'

/** A 2D context that adds a line to `steps` for each call and setting. */
function recorder(steps: string[]): CanvasRenderingContext2D {
  const answer = { a: 1, e: 0, f: 0, width: 100, addColorStop() {} }
  return new Proxy({} as CanvasRenderingContext2D, {
    get: (_, name: string) => () => steps.push(name) && answer,
    set: (_, name: string, value) => steps.push(`${name} ${value}`) > 0,
  })
}

afterEach(() => vi.unstubAllGlobals())

test.each([
  ['the maze', maze, {}, createMazePainter(CLASSIC, 1, { A: 'You' })],
  [
    'snake',
    snakeGame,
    { level: 3, wrap: false, playOn: false },
    createSnakePainter(true, false, { A: 'You' }),
  ],
])('in %s, what the countdown adds to the board lies under the players', (_, game, options, painter) => {
  vi.stubGlobal('document', { createElement: () => ({ getContext: () => recorder([]) }) })
  const state = game.setup({ options: parse(game.options, options), seed: 1, round: 0, players: 2 })
  function stepsIn(phase: string): string[] {
    const steps: string[] = []
    const view = { game, state, previous: null, phase, seat: 'A', lineup: 'bot' }
    painter.draw(recorder(steps), { view, progress: 1, now: 0, reducedMotion: true })
    return steps
  }

  const [paused, counting] = [stepsIn('paused'), stepsIn('countdown')]
  const players = paused.slice(paused.findIndex((step) => step.endsWith(SEAT_COLOURS.A)))
  expect(players).toContain(`fillStyle ${SEAT_COLOURS.B}`)
  expect(counting).toContain('fillText')
  expect(counting.slice(-players.length)).toEqual(players)
})
