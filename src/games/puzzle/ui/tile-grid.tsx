import type { CSSProperties, ReactNode } from 'react'
import { pointOf } from '../../kit/grid.ts'
import { GAP, isSolved, sizeOf, solvedTiles, squareGrid, type Tiles } from '../rules/tiles.ts'
import { TileButtons, type TileButtonsProps } from './tile-buttons.tsx'

interface GridProps {
  readonly tiles: Tiles
  readonly url: string
}

interface TileGridProps extends GridProps, TileButtonsProps {
  readonly numbers: boolean
  readonly hinted: number | null
}

/** In the order of their numbers, so that an element stays with its tile. The missing one comes at the end. */
function shownTiles(tiles: Tiles): number[] {
  return solvedTiles(sizeOf(tiles)).filter((tile) => tile !== GAP || isSolved(tiles))
}

function placeOf(tiles: Tiles, tile: number): CSSProperties {
  const size = sizeOf(tiles)
  const { row, column } = pointOf(squareGrid(size), tiles.indexOf(tile))
  return {
    width: `${100 / size}%`,
    height: `${100 / size}%`,
    transform: `translate(${column * 100}%, ${row * 100}%)`,
  }
}

function Piece({ tiles, url, tile }: GridProps & { readonly tile: number }): ReactNode {
  const size = sizeOf(tiles)
  const { row, column } = pointOf(squareGrid(size), solvedTiles(size).indexOf(tile))
  const side = `${size * 100}%`
  const style = { width: side, height: side, left: `${column * -100}%`, top: `${row * -100}%` }
  return <img src={url} alt="" draggable={false} style={style} />
}

export function TileGrid({ tiles, url, numbers, hinted, locked, onPush, onHold }: TileGridProps): ReactNode {
  const solved = isSolved(tiles)
  return (
    <div className="puzzle-grid" data-solved={solved}>
      {shownTiles(tiles).map((tile) => (
        <span
          key={tile}
          className={tile === GAP ? 'puzzle-tile puzzle-missing' : 'puzzle-tile'}
          style={placeOf(tiles, tile)}
          aria-hidden="true"
          data-hinted={tile === hinted}
        >
          <Piece tiles={tiles} url={url} tile={tile} />
          {numbers && !solved && <b>{tile}</b>}
        </span>
      ))}
      <TileButtons tiles={tiles} locked={locked} onPush={onPush} onHold={onHold} />
    </div>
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
