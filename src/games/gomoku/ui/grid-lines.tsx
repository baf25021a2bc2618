import type { ReactElement } from 'react'
import { pointOf, type Cell } from '../../kit/grid.ts'
import { middleOf } from '../rules/lines.ts'
import { words } from '../words.ts'

/** From the outer lines to the frame, in points: room for half a stone, then the letters and numbers. */
const MARGIN = 1

function viewBox(size: number): string {
  return `${-MARGIN} ${-MARGIN} ${size - 1 + 2 * MARGIN} ${size - 1 + 2 * MARGIN}`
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
      {indices.map((index) => (
        <g key={index}>
          <text x={index} y={last + 0.8}>
            {words.column(index)}
          </text>
          <text x={-0.68} y={index + 0.12}>
            {size - index}
          </text>
        </g>
      ))}
    </svg>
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
