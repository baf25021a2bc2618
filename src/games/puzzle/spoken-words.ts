import { translated } from '../../i18n/language.ts'

export const SPOKEN = translated(
  {
    moves: 'Moves',
    keys: 'Arrows go from tile to tile, and Enter slides one towards the gap. Put the tiles in order from 1, row by row.',
    gap: (row: number, column: number) => `Gap, row ${row + 1}, column ${column + 1}`,
    movedTo: (tile: number, row: number, column: number) =>
      `Tile ${tile} to row ${row + 1}, column ${column + 1}.`,
    placed: (count: number, all: number) => `${count} of ${all} in place.`,
    hint: (slide: string, row: number, column: number) => `${slide}, at row ${row + 1}, column ${column + 1}`,
  },
  {
    moves: '移动记录',
    keys: '用方向键选择方块，按回车键把它滑向空位。从 1 开始逐行排好所有方块。',
    gap: (row, column) => `空位，第 ${row + 1} 行第 ${column + 1} 列`,
    movedTo: (tile, row, column) => `${tile} 号方块移到第 ${row + 1} 行第 ${column + 1} 列。`,
    placed: (count, all) => `${all} 块中已有 ${count} 块归位。`,
    hint: (slide, row, column) => `${slide}，在第 ${row + 1} 行第 ${column + 1} 列`,
  },
)
