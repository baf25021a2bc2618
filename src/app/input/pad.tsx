import { useEffect, useState, type ReactNode } from 'react'
import { refuseFocus } from '../../games/kit/input.ts'
import type { Command } from '../../games/kit/kit.ts'
import { DOWN, LEFT, RIGHT, UP, type Heading, type Seat } from '../../match/game.ts'
import { words as playWords } from '../play/words.ts'
import { Icon } from '../ui/icons.tsx'
import { REPEAT_AFTER_MS, REPEAT_EVERY_MS } from './commands.ts'
import './pad.css'

const BUTTONS = [
  [UP, 'up'],
  [LEFT, 'left'],
  [RIGHT, 'right'],
  [DOWN, 'down'],
] as const

interface PadProps {
  readonly seat: Seat
  readonly lit: Heading | null
  readonly repeats: boolean
  readonly emit: (command: Command) => void
}

export function Pad({ seat, lit, repeats, emit }: PadProps): ReactNode {
  const [held, setHeld] = useState<Heading>()
  useEffect(() => {
    if (!held) return undefined
    const repeat = (): void => {
      emit({ seat, heading: held })
      timer = setTimeout(repeat, REPEAT_EVERY_MS)
    }
    let timer = setTimeout(repeat, REPEAT_AFTER_MS)
    return () => clearTimeout(timer)
  }, [held, seat, emit])

  return (
    <fieldset className={`pad seat-${seat}`} aria-label={playWords.pad(seat)}>
      {BUTTONS.map(([heading, icon]) => (
        <button
          key={heading}
          type="button"
          style={{ gridArea: icon }}
          aria-label={playWords.headings[heading]}
          aria-pressed={heading === lit}
          // A click comes only when the finger lifts, which is too late for a turn.
          onPointerDown={() => {
            emit({ seat, heading })
            if (repeats) setHeld(heading)
          }}
          onPointerUp={() => setHeld(undefined)}
          onPointerLeave={() => setHeld(undefined)}
          onMouseDown={refuseFocus}
          onClick={({ detail: pointerClicks }) => {
            if (pointerClicks === 0) emit({ seat, heading })
          }}
        >
          <Icon name={icon} />
        </button>
      ))}
    </fieldset>
  )
}
