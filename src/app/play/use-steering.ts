import { useState, type DOMAttributes } from 'react'
import type { Controls } from '../../games/kit/kit.ts'
import type { MatchControls, MatchView } from '../../match/view.ts'
import { createCommands, type Commands, type Intent, type Sides } from '../input/commands.ts'
import { useKeyboard } from '../input/keyboard.ts'
import { useSwipe } from '../input/swipe.ts'
import { useGamepads } from '../input/use-gamepads.ts'
import { canResume } from './overlay.tsx'

interface SteeringSettings {
  readonly match: MatchControls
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
  const sides: Sides =
    view.lineup === 'shared-device' ? { left: 'A', right: 'B' } : { left: view.seat, right: view.seat }

  function obey(intent: Intent): void {
    if (typeof intent === 'object') commands.emit(intent)
    else if (intent === 'restart') onRematch?.()
    else if (canResume(view)) match.resume()
    else if (view.phase !== 'over') match.pause()
    else if (intent === 'pause-or-again') onRematch?.()
  }

  useKeyboard(sides, controls, obey)
  useGamepads(sides, controls, obey)
  const swipeHandlers = useSwipe(sides, commands.emit)
  return { commands, swipeHandlers: controls.swipe ? swipeHandlers : {} }
}
