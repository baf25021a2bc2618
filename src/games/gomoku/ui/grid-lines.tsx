import type { ReactElement } from 'react'
import { pointOf, type Cell } from '../../kit/grid.ts'
import { middleOf } from '../rules/lines.ts'
import { words } from '../words.ts'

/** One unit is one point, and each line runs through the middle of its points. */
function viewBox(size: number): string {
  return `-0.5 -0.5 ${size} ${size}`
}

function spot(size: number, cell: Cell): string {
  const { row, column } = pointOf({ rows: size, columns: size }, cell)
  return `${column} ${row}`
}

/** What lies under the stones. The crosshair shows the aimed point from beneath a finger. */
export function GridLines({
  size,
  crosshair,
}: {
  readonly size: number
  readonly crosshair: Cell | null
}): ReactElement {
  const last = size - 1
  const indices = Array.from({ length: size }, (_, index) => index)
  const cross = (row: number, column: number): string => `M0 ${row}H${last}M${column} 0V${last}`
  const corners = [3, last - 3].flatMap((row) => [3, last - 3].map((column) => row * size + column))
  const stars = size % 2 ? [...corners, middleOf(size)] : corners
  return (
    <svg viewBox={viewBox(size)} aria-hidden="true">
      <path className="gomoku-lines" d={indices.map((index) => cross(index, index)).join('')} />
      <path className="gomoku-stars" d={stars.map((cell) => `M${spot(size, cell)}h0`).join('')} />
      {crosshair !== null && (
        <path className="gomoku-crosshair" d={cross(Math.floor(crosshair / size), crosshair % size)} />
      )}
    </svg>
  )
}

/** They are not in the drawing, where the font would be a fraction of a pixel scaled up: WebKit draws no such text. */
export function Coordinates({ size }: { readonly size: number }): ReactElement {
  const indices = Array.from({ length: size }, (_, index) => index)
  return (
    <div aria-hidden="true">
      <div className="gomoku-letters">
        {indices.map((index) => (
          <span key={index}>{words.column(index)}</span>
        ))}
      </div>
      <div className="gomoku-numbers">
        {indices.map((index) => (
          <span key={index}>{size - index}</span>
        ))}
      </div>
    </div>
  )
}

/** A stroke through each winning row. */
export function WinningLines({
  size,
  lines,
}: {
  readonly size: number
  readonly lines: readonly Cell[][]
}): ReactElement {
  return (
    <svg viewBox={viewBox(size)} aria-hidden="true">
      {lines.map((line) => {
        const path = `M${line.map((cell) => spot(size, cell)).join('L')}`
        return <path key={path} className="gomoku-five" d={path} pathLength={1} />
      })}
    </svg>
  )
}
