import { useId, useState, type KeyboardEvent, type MouseEvent, type ReactNode } from 'react'
import { DOWN, LEFT, RIGHT, UP, type Heading } from '../../match/game.ts'
import { neighbour } from '../kit/grid.ts'
import { refuseFocus } from '../kit/input.ts'
import './cells.css'
import { nameTile } from './narration.ts'
import { SPOKEN } from './spoken-words.ts'
import { TEXT } from './text.ts'
import { GAP, pushLength, sizeOf, squareGrid, type Tiles } from './tiles.ts'

const ARROWS: Readonly<Record<string, Heading>> = {
  ArrowLeft: LEFT,
  ArrowUp: UP,
  ArrowRight: RIGHT,
  ArrowDown: DOWN,
}

export interface CellsProps {
  readonly tiles: Tiles
  readonly locked: boolean
  readonly onPush: (tile: number, event: MouseEvent) => void
}

/** Clear buttons over the tiles. They stay put while the tiles slide, so they read row by row, and are one tab stop. */
export function Cells({ tiles, locked, onPush }: CellsProps): ReactNode {
  const size = sizeOf(tiles)
  const [cursor, setCursor] = useState(() => tiles.indexOf(GAP))
  const keysId = useId()

  /** In here the arrows look around. Anywhere else they slide a tile. */
  function moveFocus(event: KeyboardEvent): void {
    const heading = ARROWS[event.code]
    if (!heading || event.altKey || event.ctrlKey || event.metaKey) return
    event.preventDefault()
    event.stopPropagation()
    const next = neighbour(squareGrid(size), cursor, heading)
    if (next !== null) event.currentTarget.querySelectorAll('button')[next]?.focus()
  }

  function button(cell: number): ReactNode {
    const tile = tiles[cell] ?? GAP
    return (
      <div key={cell} role="gridcell">
        <button
          type="button"
          aria-label={nameTile(tiles, tile)}
          aria-disabled={locked || pushLength(tiles, tile) === 0}
          tabIndex={cell === cursor ? 0 : -1}
          onFocus={() => setCursor(cell)}
          onMouseDown={refuseFocus}
          onClick={(event) => onPush(tile, event)}
        />
      </div>
    )
  }

  const indices = Array.from({ length: size }, (_, index) => index)
  return (
    <>
      <div
        className="puzzle-cells"
        role="grid"
        aria-label={TEXT.board(size)}
        aria-describedby={keysId}
        onKeyDown={moveFocus}
      >
        {indices.map((row) => (
          <div key={row} role="row">
            {indices.map((column) => button(row * size + column))}
          </div>
        ))}
      </div>
      <p id={keysId} hidden>
        {SPOKEN.keys}
      </p>
    </>
  )
}
