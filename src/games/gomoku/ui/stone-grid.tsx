import { useEffect, useRef, type MouseEvent, type ReactElement } from 'react'
import type { ByPair, Heading, Seat } from '../../../match/game.ts'
import { OFFSETS, type Cell } from '../../kit/grid.ts'
import { refuseFocus } from '../../kit/input.ts'
import { fivesOf } from '../rules/rules.ts'
import { pointsOf, seatToMove, type GomokuState } from '../rules/state.ts'
import { words } from '../words.ts'
import { Coordinates, GridLines, WinningLines } from './grid-lines.tsx'
import { pointName } from './narration.ts'

/** Points at least this wide are hit reliably by a finger, and need no second tap. */
const FINGER_PIXELS = 40

interface StoneGridProps {
  readonly state: GomokuState
  readonly names: ByPair<string>
  /** Whose colour the frame has. */
  readonly frame: Seat | null
  readonly cursor: Cell
  /** Null hides the cursor. */
  readonly aiming: 'ready' | 'waiting' | null
  readonly hint: Cell | null
  readonly watching: boolean
  readonly onAim: (cell: Cell) => void
  readonly onTap: (cell: Cell) => void
  readonly onPlace: (cell: Cell) => void
}

/** The board as a grid of named buttons, of which the one under the cursor is in the tab order. */
export function StoneGrid(props: StoneGridProps): ReactElement {
  const { state, names, frame, cursor, aiming, hint, watching, onAim, onTap, onPlace } = props
  const { size } = state
  const owners = pointsOf(state)
  const fives = fivesOf(state)
  const winning = new Set(fives.flat())
  const grid = useRef<HTMLDivElement>(null)
  const byFinger = useRef(false)

  useEffect(() => {
    if (grid.current?.contains(document.activeElement))
      grid.current.querySelectorAll('button')[cursor]?.focus()
  }, [cursor])

  function label(cell: Cell): string {
    const [owner, name] = [owners[cell], pointName(size, cell)]
    if (!owner) return words.freePoint(name)
    const note = winning.has(cell)
      ? [words.winningStone]
      : cell === state.stones.at(-1)
        ? [words.lastStone]
        : []
    return [words.takenPoint(name, names[owner]), ...note].join(', ')
  }

  /** `detail` is 0 for a click from a key or a screen reader. */
  function click({ detail, currentTarget }: MouseEvent<HTMLElement>, cell: Cell): void {
    if (detail > 0 && byFinger.current && currentTarget.offsetWidth < FINGER_PIXELS) onTap(cell)
    else onPlace(cell)
  }

  function point(cell: Cell): ReactElement {
    const owner = owners[cell]
    const aimed = cell === cursor && aiming !== null
    const shown = owner ?? (aimed && aiming === 'ready' ? seatToMove(state) : null)
    return (
      <div key={cell} role="gridcell">
        <button
          type="button"
          aria-label={label(cell)}
          tabIndex={cell === cursor ? 0 : -1}
          data-cursor={aimed ? aiming : undefined}
          data-hint={cell === hint || undefined}
          // A screen reader can move the focus by itself.
          onFocus={() => cell !== cursor && onAim(cell)}
          onPointerMove={({ pointerType }) => pointerType === 'mouse' && cell !== cursor && onAim(cell)}
          onClick={(event) => click(event, cell)}
        >
          {shown && (
            <span
              className={`gomoku-${owner ? 'stone' : 'ghost'} seat-${shown}`}
              data-last={cell === state.stones.at(-1) || undefined}
              data-faded={(fives.length > 0 && !winning.has(cell)) || undefined}
            />
          )}
        </button>
      </div>
    )
  }

  const indices = Array.from({ length: size }, (_, index) => index)
  return (
    <div className={`gomoku-frame${frame ? ` seat-${frame}` : ''}`}>
      <div className="gomoku-points">
        <Coordinates size={size} />
        <GridLines size={size} crosshair={aiming === 'ready' ? cursor : null} />
        <div
          ref={grid}
          role="grid"
          aria-label={words.board}
          aria-readonly={watching || undefined}
          onPointerDown={({ pointerType }) => (byFinger.current = pointerType !== 'mouse')}
          onMouseDown={refuseFocus}
        >
          {indices.map((row) => (
            <div key={row} role="row">
              {indices.map((column) => point(row * size + column))}
            </div>
          ))}
        </div>
        <WinningLines size={size} lines={fives} />
      </div>
    </div>
  )
}

/** The cursor wraps at the edges. */
export function moveCursor(size: number, cell: Cell, heading: Heading): Cell {
  const { row, column } = OFFSETS[heading]
  return ((Math.floor(cell / size) + row + size) % size) * size + ((cell + column + size) % size)
}
