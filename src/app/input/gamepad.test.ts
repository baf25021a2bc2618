import { expect, it } from 'vitest'
import { DOWN, LEFT, RIGHT, UP } from '../../match/game.ts'
import type { Intent } from './commands.ts'
import { createPadReader } from './gamepad.ts'

interface Moment {
  readonly pressed?: readonly number[]
  readonly axes?: readonly number[]
  readonly at?: number
}

function createPad(repeat = false): (moment: Moment) => Intent[] {
  const read = createPadReader()
  return ({ pressed = [], axes = [0, 0], at = 0 }) => {
    const buttons = Array.from({ length: 17 }, (_, index) => ({ pressed: pressed.includes(index) }))
    return read({ buttons, axes }, at, 'B', { repeat, faceButtons: { bottom: 'place', top: 'hint' } })
  }
}

it.each([
  [12, [0, -1], UP],
  [13, [0, 1], DOWN],
  [14, [-1, 0], LEFT],
  [15, [1, 0], RIGHT],
])('steers with button %i and with the stick at %j', (button, axes, heading) => {
  expect(createPad()({ pressed: [button] })).toEqual([{ seat: 'B', heading }])
  expect(createPad()({ axes })).toEqual([{ seat: 'B', heading }])
})

it('ignores a stick that drifts, or trembles at the edge of the dead zone or on a diagonal', () => {
  const pad = createPad()
  const path = [
    [0.3, 0.4],
    [0.55, 0],
    [0.45, 0],
    [0.55, 0],
    [0.68, 0.72],
    [0.4, 0.9],
  ]
  expect(path.map((axes) => pad({ axes }).length)).toEqual([0, 1, 0, 0, 0, 1])
})

it('repeats a held direction after a wait, and only where the game does', () => {
  const counts = (pad: ReturnType<typeof createPad>): number[] =>
    [0, 200, 220, 240, 270].map((at) => pad({ pressed: [14], at }).length)
  expect(counts(createPad(true))).toEqual([1, 0, 1, 0, 1])
  expect(counts(createPad(false))).toEqual([1, 0, 0, 0, 0])
})

it('takes the newer direction of a thumb that rolls over the d-pad', () => {
  const pad = createPad(true)
  pad({ pressed: [15] })
  expect(pad({ pressed: [12, 15] })).toEqual([{ seat: 'B', heading: UP }])
  expect(pad({ pressed: [12, 15], at: 500 })).toEqual([{ seat: 'B', heading: UP }])
})

it('acts once for each press of a bound button, but not for the press that woke the pad', () => {
  const pad = createPad(true)
  expect(pad({ pressed: [0] })).toEqual([])
  expect(pad({ pressed: [1, 3, 9] })).toEqual([{ seat: 'B', action: 'hint' }, 'pause-or-again'])
  expect(pad({ pressed: [0, 3, 9], at: 500 })).toEqual([{ seat: 'B', action: 'place' }])
})
