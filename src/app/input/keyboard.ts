import { useEffect, useEffectEvent } from 'react'
import type { Controls } from '../../games/kit/kit.ts'
import { DOWN, LEFT, RIGHT, UP, type Heading } from '../../match/game.ts'
import type { Intent, Sides } from './commands.ts'

// Keys go by position, so that WASD keeps its shape on AZERTY and under an input method.
const LEFT_HAND: Record<string, Heading> = { KeyA: LEFT, KeyW: UP, KeyD: RIGHT, KeyS: DOWN }
const RIGHT_HAND: Record<string, Heading> = {
  ArrowLeft: LEFT,
  ArrowUp: UP,
  ArrowRight: RIGHT,
  ArrowDown: DOWN,
}

type Key = Pick<KeyboardEvent, 'code' | 'altKey' | 'ctrlKey' | 'metaKey'>

export function keyAction(
  key: Key,
  sides: Sides,
  actionKeys: Controls['actionKeys'] = {},
): Intent | undefined {
  if (key.altKey || key.ctrlKey || key.metaKey) return undefined
  const bound = actionKeys[key.code]
  if (bound) return { seat: sides[bound.hand], action: bound.action }
  if (key.code === 'Escape') return 'pause'
  if (key.code === 'Space') return 'pause-or-again'
  if (key.code === 'KeyR') return 'restart'
  const left = LEFT_HAND[key.code]
  if (left) return { seat: sides.left, heading: left }
  const right = RIGHT_HAND[key.code]
  return right && { seat: sides.right, heading: right }
}

export function useKeyboard(sides: Sides, controls: Controls, onAction: (action: Intent) => void): void {
  const onKeyDown = useEffectEvent((event: KeyboardEvent) => {
    // The Space that paused may still be down when Resume takes the focus.
    if (event.repeat && event.code === 'Space' && event.target instanceof HTMLButtonElement)
      event.preventDefault()
    const action = keyAction(event, sides, controls.actionKeys)
    if (!action || belongsToControl(event)) return
    event.preventDefault()
    // A held key must not undo a turn made with another.
    if (!event.repeat || (controls.repeat && typeof action === 'object' && action.heading)) onAction(action)
  })
  useEffect(() => {
    const listener = (event: KeyboardEvent): void => onKeyDown(event)
    addEventListener('keydown', listener)
    return () => removeEventListener('keydown', listener)
  }, [])
}

function belongsToControl({ target, code }: KeyboardEvent): boolean {
  const presses = code === 'Space' || code.endsWith('Enter')
  return target instanceof Element && target.closest(presses ? 'dialog, button, a' : 'dialog') !== null
}
