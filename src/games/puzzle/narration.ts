import { pointOf } from '../kit/grid.ts'
import { SPOKEN } from './spoken-words.ts'
import { TEXT } from './text.ts'
import { countPlaced, GAP, sizeOf, squareGrid, type Tiles } from './tiles.ts'

function whereIs(tiles: Tiles, tile: number): [row: number, column: number] {
  const { row, column } = pointOf(squareGrid(sizeOf(tiles)), tiles.indexOf(tile))
  return [row, column]
}

export function nameTile(tiles: Tiles, tile: number): string {
  return tile === GAP ? SPOKEN.gap(...whereIs(tiles, GAP)) : TEXT.tile(tile, ...whereIs(tiles, tile))
}

export function tellSlide(before: Tiles, after: Tiles): string {
  return [
    ...after
      .filter((tile, cell) => tile !== GAP && tile !== before[cell])
      .map((tile) => SPOKEN.movedTo(tile, ...whereIs(after, tile))),
    SPOKEN.placed(countPlaced(after), after.length - 1),
    TEXT.gap(...whereIs(after, GAP)),
  ].join(' ')
}

export function tellHint(tiles: Tiles, tile: number): string {
  return SPOKEN.hint(TEXT.slide(tile), ...whereIs(tiles, tile))
}
