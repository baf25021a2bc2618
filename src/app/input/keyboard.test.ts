import { expect, it } from 'vitest'
import { DOWN, LEFT, RIGHT, UP } from '../../match/game.ts'
import { keyAction } from './keyboard.ts'

const sides = { left: 'A', right: 'B' } as const
const plain = { altKey: false, ctrlKey: false, metaKey: false }

it.each([
  ['KeyA', 'ArrowLeft', LEFT],
  ['KeyW', 'ArrowUp', UP],
  ['KeyD', 'ArrowRight', RIGHT],
  ['KeyS', 'ArrowDown', DOWN],
])('steers the left seat with %s and the right with %s', (letter, arrow, heading) => {
  expect(keyAction({ ...plain, code: letter }, sides)).toEqual({ seat: 'A', heading })
  expect(keyAction({ ...plain, code: arrow }, sides)).toEqual({ seat: 'B', heading })
})

it.each(['Space', 'Escape'])('pauses with %s', (code) => {
  expect(keyAction({ ...plain, code }, sides)).toBe('toggle-pause')
})

it('leaves other keys and the browser’s shortcuts alone', () => {
  expect(keyAction({ ...plain, code: 'Tab' }, sides)).toBeUndefined()
  expect(keyAction({ ...plain, code: 'KeyD', ctrlKey: true }, sides)).toBeUndefined()
  expect(keyAction({ ...plain, code: 'ArrowLeft', altKey: true }, sides)).toBeUndefined()
})
