import { cellAt, contains, pointOf, type Cell } from '../../kit/grid.ts'

const DIRECTIONS = [
  [0, 1],
  [1, 0],
  [1, 1],
  [1, -1],
] as const

export function middleOf(size: number): Cell {
  return (size >> 1) * (size + 1)
}

/** The rows of five or more that the last of one player's `stones` lies in, each from end to end. */
export function winningLines(size: number, stones: readonly Cell[]): Cell[][] {
  const last = stones.at(-1)
  if (last === undefined) return []
  const grid = { rows: size, columns: size }
  const { row, column } = pointOf(grid, last)
  function run(down: number, across: number): Cell[] {
    const cells: Cell[] = []
    for (let steps = 1; ; steps++) {
      const point = { row: row + down * steps, column: column + across * steps }
      if (!contains(grid, point) || !stones.includes(cellAt(grid, point))) return cells
      cells.push(cellAt(grid, point))
    }
  }
  return DIRECTIONS.map(([down, across]) => [
    ...run(-down, -across).reverse(),
    last,
    ...run(down, across),
  ]).filter((line) => line.length >= 5)
}
