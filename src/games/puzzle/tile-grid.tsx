import type { CSSProperties, MouseEvent, ReactNode } from 'react'
import { pointOf } from '../shared/grid.ts'
import { TEXT } from './text.ts'
import { GAP, isSolved, pushLength, sizeOf, solvedTiles, squareGrid, type Tiles } from './tiles.ts'

interface GridProps {
  readonly tiles: Tiles
  readonly url: string
}

interface TileGridProps extends GridProps {
  readonly numbers: boolean
  readonly hinted: number | null
  readonly locked: boolean
  readonly onPush: (tile: number, event: MouseEvent) => void
}

/** A button that kept the focus after a click would take Space, which pauses. */
export function refuseFocus(event: MouseEvent): void {
  event.preventDefault()
}

/** In the order of their numbers, so that an element stays with its tile. The missing one comes at the end. */
function shownTiles(tiles: Tiles): number[] {
  return solvedTiles(sizeOf(tiles)).filter((tile) => tile !== GAP || isSolved(tiles))
}

function placeOf(tiles: Tiles, tile: number): CSSProperties {
  const size = sizeOf(tiles)
  const { row, column } = pointOf(squareGrid(size), tiles.indexOf(tile))
  return { width: `${100 / size}%`, height: `${100 / size}%`, translate: `${column * 100}% ${row * 100}%` }
}

function Piece({ tiles, url, tile }: GridProps & { readonly tile: number }): ReactNode {
  const size = sizeOf(tiles)
  const { row, column } = pointOf(squareGrid(size), solvedTiles(size).indexOf(tile))
  const side = `${size * 100}%`
  const style = { width: side, height: side, left: `${column * -100}%`, top: `${row * -100}%` }
  return <img src={url} alt="" draggable={false} style={style} />
}

export function TileGrid({ tiles, url, numbers, hinted, locked, onPush }: TileGridProps): ReactNode {
  const size = sizeOf(tiles)
  const solved = isSolved(tiles)
  return (
    <fieldset className="puzzle-grid" aria-label={TEXT.board(size)} data-solved={solved}>
      {shownTiles(tiles).map((tile) => {
        const style = placeOf(tiles, tile)
        const piece = <Piece tiles={tiles} url={url} tile={tile} />
        if (tile === GAP) {
          return (
            <span key={tile} className="puzzle-tile puzzle-missing" style={style}>
              {piece}
            </span>
          )
        }
        const { row, column } = pointOf(squareGrid(size), tiles.indexOf(tile))
        return (
          <button
            key={tile}
            type="button"
            className="puzzle-tile"
            style={style}
            aria-label={TEXT.tile(tile, row, column)}
            aria-disabled={locked || pushLength(tiles, tile) === 0}
            data-hinted={tile === hinted}
            onMouseDown={refuseFocus}
            onClick={(event) => onPush(tile, event)}
          >
            {piece}
            {numbers && !solved && <b>{tile}</b>}
          </button>
        )
      })}
    </fieldset>
  )
}

export function Miniature({ tiles, url }: GridProps): ReactNode {
  return (
    <div className="puzzle-grid" data-solved={isSolved(tiles)}>
      {shownTiles(tiles).map((tile) => (
        <span key={tile} className="puzzle-tile" style={placeOf(tiles, tile)}>
          <Piece tiles={tiles} url={url} tile={tile} />
        </span>
      ))}
    </div>
  )
}
