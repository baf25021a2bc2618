import { expect } from '@playwright/test'
import type { Device } from '../harness/device.ts'
import { coloursOn, QUARTERS } from '../harness/photos.ts'

/** Each tile of the 4 x 4 puzzle has the colour of its quarter of the samples' photo. `grid` is in hexadecimal. */
export async function expectPhoto({ page }: Device, grid: string): Promise<void> {
  const tiles = Array.from(grid.slice(0, 16), (digit, cell) => ({
    number: parseInt(digit, 16),
    cell,
  })).filter(({ number }) => number > 0)
  const spots = tiles.map(({ cell }) => [((cell % 4) + 0.7) / 4, (Math.floor(cell / 4) + 0.7) / 4])
  const colours = tiles.map(({ number }) => QUARTERS[(number > 8 ? 2 : 0) + ((number - 1) % 4 >= 2 ? 1 : 0)])
  await expect.poll(() => coloursOn(page.getByRole('grid', { name: /^Puzzle, / }), spots)).toEqual(colours)
}
