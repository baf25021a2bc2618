import { useState, type DOMAttributes } from 'react'
import type { Controls } from '../../games/kit/kit.ts'
import type { SeatControls, MatchView } from '../../match/view.ts'
import { createCommands, sidesOf, type Commands, type Intent } from '../input/commands.ts'
import { useGamepads } from '../input/gamepad.ts'
import { useKeyboard } from '../input/keyboard.ts'
import { useSwipe } from '../input/swipe.ts'
import { canResume } from './overlay.tsx'

interface SteeringSettings {
  readonly match: SeatControls
  readonly view: MatchView
  readonly controls: Controls
  readonly onRematch: (() => void) | undefined
}

interface Steering {
  readonly commands: Commands
  readonly swipeHandlers: DOMAttributes<HTMLElement>
}

/** Joins the keyboard, gamepads and swipes to the match and its board. */
export function useSteering({ match, view, controls, onRematch }: SteeringSettings): Steering {
  const [commands] = useState(createCommands)
  const sides = sidesOf(view)

  function handle(intent: Intent): void {
    if (typeof intent === 'object') commands.emit(intent)
    else if (intent === 'restart') onRematch?.()
    else if (canResume(view)) match.resume()
    else if (view.phase !== 'over') match.pause()
    else if (intent === 'pause-or-again') onRematch?.()
  }

  useKeyboard(sides, controls, handle)
  useGamepads(sides, controls, handle)
  const swipeHandlers = useSwipe(sides, commands.emit)
  return { commands, swipeHandlers: controls.swipe ? swipeHandlers : {} }
}
