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

it('pauses with Escape, and with Space, which also plays again', () => {
  expect(keyAction({ ...plain, code: 'Escape' }, sides)).toBe('pause')
  expect(keyAction({ ...plain, code: 'Space' }, sides)).toBe('pause-or-again')
})

it('restarts with R, and leaves Ctrl+R to the browser', () => {
  expect(keyAction({ ...plain, code: 'KeyR' }, sides)).toBe('restart')
  expect(keyAction({ ...plain, code: 'KeyR', ctrlKey: true }, sides)).toBeUndefined()
})

it('gives a game’s own keys to the seat of their hand, Space too', () => {
  const keys = { Space: { action: 'place', hand: 'left' }, Enter: { action: 'place', hand: 'right' } }
  expect(keyAction({ ...plain, code: 'Space' }, sides, keys)).toEqual({ seat: 'A', action: 'place' })
  expect(keyAction({ ...plain, code: 'Enter' }, sides, keys)).toEqual({ seat: 'B', action: 'place' })
})

it('leaves other keys and the browser’s shortcuts alone', () => {
  expect(keyAction({ ...plain, code: 'Tab' }, sides)).toBeUndefined()
  expect(keyAction({ ...plain, code: 'KeyD', ctrlKey: true }, sides)).toBeUndefined()
  expect(keyAction({ ...plain, code: 'ArrowLeft', altKey: true }, sides)).toBeUndefined()
})
