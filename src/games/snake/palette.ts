import { WHITE } from '../kit/palette.ts'

const FOOD_COLOURS = [
  '#ff4f6b',
  '#ff7f3f',
  '#fff27a',
  '#8be04e',
  '#1fa971',
  '#4aa3ff',
  '#8f7bff',
  '#e066ff',
  '#ffb3d9',
]

export function foodColour(colour: number): string {
  return FOOD_COLOURS[colour - 1] ?? WHITE
}
