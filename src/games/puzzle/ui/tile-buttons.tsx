import { useId, useState, type KeyboardEvent, type MouseEvent, type ReactNode } from 'react'
import { DOWN, LEFT, RIGHT, UP, type Heading } from '../../../match/game.ts'
import { neighbour } from '../../kit/grid.ts'
import { refuseFocus } from '../../kit/input.ts'
import './tile-buttons.css'
import { GAP, pushLength, sizeOf, squareGrid, whereIs, type Tiles } from '../rules/tiles.ts'
import { words } from '../words.ts'

const ARROWS: Readonly<Record<string, Heading>> = {
  ArrowLeft: LEFT,
  ArrowUp: UP,
  ArrowRight: RIGHT,
  ArrowDown: DOWN,
}

export interface TileButtonsProps {
  readonly tiles: Tiles
  readonly locked: boolean
  readonly onPush: (tile: number, event: MouseEvent) => void
  /** A finger or the mouse has come down on the tile, or on the gap. */
  readonly onHold: (tile: number) => void
}

/** Clear buttons over the tiles. They stay put while the tiles slide, so they read row by row, and are one tab stop. */
export function TileButtons({ tiles, locked, onPush, onHold }: TileButtonsProps): ReactNode {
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
          onPointerDown={() => onHold(tile)}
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
        aria-label={words.board(size)}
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
        {words.spoken.keys}
      </p>
    </>
  )
}

function nameTile(tiles: Tiles, tile: number): string {
  return tile === GAP ? words.spoken.gap(...whereIs(tiles, GAP)) : words.tile(tile, ...whereIs(tiles, tile))
}
