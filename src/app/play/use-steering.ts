import { useEffect, useRef, useState, type DOMAttributes } from 'react'
import { usePortrait } from '../../games/kit/input.ts'
import type { Controls } from '../../games/kit/kit.ts'
import type { Seat } from '../../match/game.ts'
import type { BoardView, SeatControls, MatchView } from '../../match/view.ts'
import { createCommands, sidesOf, type Commands, type Intent } from '../input/commands.ts'
import { useGamepads } from '../input/gamepad.ts'
import { useKeyboard } from '../input/keyboard.ts'
import { useNoFlings, useSwipe } from '../input/swipe.ts'
import { canResume } from './overlay.tsx'

interface SteeringSettings {
  readonly match: SeatControls
  readonly view: MatchView
  readonly seat: Seat
  readonly controls: Controls
  readonly onRematch: (() => void) | undefined
  readonly onRestartKey: () => void
}

interface Steering {
  readonly commands: Commands
  readonly swipeHandlers: DOMAttributes<HTMLElement>
}

/** Joins the keyboard, gamepads and swipes to the match and its board. */
export function useSteering(settings: SteeringSettings): Steering {
  const { match, view, seat, controls, onRematch, onRestartKey } = settings
  const [commands] = useState(createCommands)
  const sides = sidesOf(view.board.lineup, seat)

  function handle(intent: Intent): void {
    if (typeof intent === 'object') commands.emit(intent)
    else if (intent === 'restart') onRestartKey()
    else if (canResume(view)) match.resume()
    else if (view.board.phase !== 'over') match.pause()
    else if (intent === 'pause-or-again') onRematch?.()
  }

  useKeyboard(sides, controls, handle)
  useGamepads(sides, controls, handle)
  useNoFlings()
  usePauseOnTurn(match, view.board, controls)
  const swipeHandlers = useSwipe(sides, commands.emit)
  return { commands, swipeHandlers: controls.swipe ? swipeHandlers : {} }
}

/** Where the board turns with the screen, every direction changes its meaning, and the player needs a moment. */
function usePauseOnTurn(match: SeatControls, { phase }: BoardView, { shownHeading }: Controls): void {
  const portrait = usePortrait()
  const seen = useRef(portrait)
  useEffect(() => {
    const turned = portrait !== seen.current
    seen.current = portrait
    if (turned && shownHeading && (phase === 'playing' || phase === 'countdown')) match.pause()
  }, [portrait, shownHeading, phase, match])
}
