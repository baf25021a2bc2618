import type { ReactNode } from 'react'
import type { Command } from '../../games/shared/kit.ts'
import { DOWN, LEFT, RIGHT, UP, type Heading, type Seat } from '../../match/game.ts'
import '../styles/pad.css'
import { text } from '../text.ts'
import { Icon } from '../ui/icon.tsx'

const BUTTONS = [
  [UP, 'up'],
  [LEFT, 'left'],
  [RIGHT, 'right'],
  [DOWN, 'down'],
] as const

interface PadProps {
  readonly seat: Seat
  readonly lit: Heading | null
  readonly emit: (command: Command) => void
}

export function Pad({ seat, lit, emit }: PadProps): ReactNode {
  return (
    <fieldset className={`pad seat-${seat}`} aria-label={text.play.pad}>
      {BUTTONS.map(([heading, icon]) => (
        <button
          key={heading}
          type="button"
          style={{ gridArea: icon }}
          aria-label={text.play.headings[heading]}
          aria-pressed={heading === lit}
          // A click comes only when the finger lifts, which is too late for a turn.
          onPointerDown={() => emit({ seat, heading })}
          // Taking the focus would make Space press this button in place of pausing.
          onMouseDown={(event) => event.preventDefault()}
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
