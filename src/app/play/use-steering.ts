import { useEffect, useRef, useState, type DOMAttributes } from 'react'
import { usePortrait } from '../../games/kit/input.ts'
import type { Controls } from '../../games/kit/kit.ts'
import type { SeatControls, MatchView } from '../../match/view.ts'
import { createCommands, sidesOf, type Commands, type Intent } from '../input/commands.ts'
import { useGamepads } from '../input/gamepad.ts'
import { useKeyboard } from '../input/keyboard.ts'
import { useNoFlings, useSwipe } from '../input/swipe.ts'
import { canResume } from './overlay.tsx'

interface SteeringSettings {
  readonly match: SeatControls
  readonly view: MatchView
  readonly controls: Controls
  readonly onRematch: (() => void) | undefined
  readonly onRestartKey: () => void
}

interface Steering {
  readonly commands: Commands
  readonly swipeHandlers: DOMAttributes<HTMLElement>
}

/** Joins the keyboard, gamepads and swipes to the match and its board. */
export function useSteering({ match, view, controls, onRematch, onRestartKey }: SteeringSettings): Steering {
  const [commands] = useState(createCommands)
  const sides = sidesOf(view)

  function handle(intent: Intent): void {
    if (typeof intent === 'object') commands.emit(intent)
    else if (intent === 'restart') onRestartKey()
    else if (canResume(view)) match.resume()
    else if (view.phase !== 'over') match.pause()
    else if (intent === 'pause-or-again') onRematch?.()
  }

  useKeyboard(sides, controls, handle)
  useGamepads(sides, controls, handle)
  useNoFlings()
  usePauseOnTurn(match, view, controls)
  const swipeHandlers = useSwipe(sides, commands.emit)
  return { commands, swipeHandlers: controls.swipe ? swipeHandlers : {} }
}

/** Where the board turns with the screen, every direction changes its meaning, and the player needs a moment. */
function usePauseOnTurn(match: SeatControls, { phase }: MatchView, { shownHeading }: Controls): void {
  const portrait = usePortrait()
  const seen = useRef(portrait)
  useEffect(() => {
    const turned = portrait !== seen.current
    seen.current = portrait
    if (turned && shownHeading && (phase === 'playing' || phase === 'countdown')) match.pause()
  }, [portrait, shownHeading, phase, match])
}
