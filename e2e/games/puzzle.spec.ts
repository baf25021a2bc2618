import { rm, writeFile } from 'node:fs/promises'
import type { Locator } from '@playwright/test'
import { solveShortest } from '../../src/games/puzzle/bot/solver.ts'
import type { Device } from '../harness/device.ts'
import { openPaired } from '../harness/pairing.ts'
import { coloursOn, makePhoto, type PhotoRecipe, QUARTERS } from '../harness/photos.ts'
import { button } from '../harness/sheet.ts'
import { expect, test } from '../harness/test.ts'

const tile = ({ page }: Device, number: number): Locator =>
  page.getByRole('button', { name: `Tile ${number},` })
const grid = ({ page }: Device): Locator => page.getByRole('grid', { name: /^Puzzle, / })
const photoInput = ({ page }: Device): Locator => page.getByLabel(/^Use .* photo$/)

/** The board as a screen reader is told it. */
async function tilesOn(device: Device, size: number): Promise<number[]> {
  const buttons = grid(device).getByRole('button', { name: /^Tile/ })
  await expect(buttons).toHaveCount(size * size - 1)
  const tiles = Array<number>(size * size).fill(0)
  for (const label of await buttons.evaluateAll((all) => all.map((each) => each.ariaLabel!))) {
    const [number, row, column] = label.match(/\d+/g)!.map(Number)
    tiles[(row! - 1) * size + column! - 1] = number!
  }
  return tiles
}

async function solveByKeys(device: Device): Promise<void> {
  const tiles = await tilesOn(device, 3)
  for (const number of solveShortest(tiles)!) {
    const [from, gap] = [tiles.indexOf(number), tiles.indexOf(0)]
    await device.steer(gap - from === 1 ? 'Right' : from - gap === 1 ? 'Left' : gap > from ? 'Down' : 'Up')
    tiles[gap] = number
    tiles[from] = 0
  }
}

async function playing(...devices: Device[]): Promise<void> {
  for (const device of devices) await device.waitToSee(device.boardIn('playing'))
}

test('alone: a swipe, a reload, a personal best, then a hint and the played solution', async ({
  server,
  newDevice,
}) => {
  const device = await newDevice()
  const { page, board } = device
  await device.useFakeClock()
  await device.open(server.origin)
  await page.getByTestId('solo-puzzle').click()
  await page.getByTestId('option-size').selectOption('3')
  await page.getByTestId('start').click()
  const start = await tilesOn(device, 3)
  // In the countdown, this must not count.
  await device.steer('Down')
  await expect(page.getByText(`Par ${solveShortest(start)!.length}`)).toBeVisible()
  await playing(device)

  const box = (await tile(device, start[7]!).boundingBox())!
  await page.mouse.move(box.x + 20, box.y + 50)
  await page.mouse.down()
  await page.mouse.move(box.x + 60, box.y + 50)
  await page.mouse.up()
  await expect(board.locator('.puzzle-tile b')).toHaveCount(8)
  await button(device, 'Numbers').click()
  await button(device, 'Next picture').click()
  await tile(device, start[6]!).tap()
  await expect(board).toHaveAttribute('data-score-a', '2')

  await page.reload()
  expect(await tilesOn(device, 3)).toEqual([...start.slice(0, 6), 0, start[6], start[7]])
  await expect(page.getByAltText('The finished picture: Reef')).toBeVisible()
  await expect(board.locator('.puzzle-tile b')).toHaveCount(0)
  await playing(device)
  await solveByKeys(device)
  await expect(page.getByText(/^Solved in .* moves$/)).toBeVisible()
  await expect(page.locator('.best')).toBeVisible()

  await page.keyboard.press('Space')
  await button(device, 'Hint').click()
  const [best] = solveShortest(await tilesOn(device, 3))!
  await expect(page.getByText(`Slide tile ${best}`)).toBeAttached()
  await button(device, 'Solve').click()
  await device.waitToSee(page.getByText('Finished with Solve, which is not a win'), 40_000)
  await expect(page.getByText('Won 1 of 2')).toBeVisible()

  await button(device, 'Change game').click()
  await page.getByTestId('solo-puzzle').click()
  await page.getByTestId('option-size').selectOption('4')
  await page.getByTestId('start').click()
  const par = solveShortest(await tilesOn(device, 4))!.length
  await expect(page.getByText(`Par ${par}`)).toBeVisible({ timeout: 40_000 })
})

test('a race on one shuffle goes on after a reload of each phone @slow', async ({ server, newDevice }) => {
  const [host, guest] = [await newDevice(), await newDevice()]
  await openPaired(host, guest, server.origin)
  await host.page.getByTestId('pick-puzzle').click()
  await host.page.getByTestId('option-size').selectOption('3')
  await host.page.getByTestId('seat-A').click()
  const start = await tilesOn(host, 3)
  expect(await tilesOn(guest, 3)).toEqual(start)
  await expect(button(guest, 'Hint')).toHaveCount(0)

  for (const [device, score, cell] of [
    [guest, 'data-score-b', 6],
    [host, 'data-score-a', 2],
  ] as const) {
    await playing(host, guest)
    await tile(device, start[cell]!).tap()
    for (const { board } of [host, guest]) await expect(board).toHaveAttribute(score, '2')
    const before = await tilesOn(device, 3)
    await device.page.reload()
    expect(await tilesOn(device, 3)).toEqual(before)
    await playing(device)
  }

  const placed = (await tilesOn(host, 3)).filter((number, cell) => number === cell + 1).length
  await expect(guest.page.getByRole('figure', { name: `has ${placed} of 8 tiles in place` })).toBeVisible()
  await playing(host, guest)
  await solveByKeys(guest)
  for (const { page } of [host, guest]) await expect(page.getByText(/^Solved in/)).toBeVisible()
  await expect(guest.page.getByText('You win')).toBeVisible()
})

const PHOTOS: Record<string, PhotoRecipe> = {
  'a 12-megapixel JPEG rotated by EXIF': { type: 'jpeg', width: 4000, height: 3000, sideways: true },
  'a transparent PNG': { type: 'png', width: 300, height: 500, transparent: true },
  'a WebP': { type: 'webp', width: 640, height: 480 },
  'a panorama': { type: 'jpeg', width: 9000, height: 900 },
}

/** Every tile of 4 x 4 lies within one quarter, so a spot near each of two corners has that quarter's colour. */
async function expectUpright(device: Device, quarters: readonly string[]): Promise<void> {
  // The match before this one may still be on the screen.
  await expect(device.board).toHaveAttribute('data-phase', /countdown|playing/)
  const tiles = await tilesOn(device, 4)
  const samples = tiles.slice(0, -1).flatMap((number, cell) =>
    [0.4, 0.85].map((inset) => ({
      spot: [((cell % 4) + inset) / 4, (Math.floor(cell / 4) + inset) / 4],
      colour: quarters[(number > 8 ? 2 : 0) + ((number - 1) % 4 >= 2 ? 1 : 0)],
    })),
  )
  const spots = samples.map(({ spot }) => spot)
  await expect.poll(() => coloursOn(grid(device), spots)).toEqual(samples.map(({ colour }) => colour))
}

test('any photo makes an upright puzzle on both phones @slow', async ({ server, newDevice }) => {
  const [sender, partner] = [await newDevice(), await newDevice()]
  await openPaired(sender, partner, server.origin)
  for (const [index, [name, recipe]] of Object.entries(PHOTOS).entries()) {
    await test.step(name, async () => {
      await sender.page.getByTestId('pick-puzzle').click()
      await photoInput(sender).setInputFiles(await makePhoto(sender.page, recipe))
      await expect(button(sender, 'Photo')).toHaveAttribute('aria-pressed', 'true')
      await sender.page.getByTestId(index % 2 ? 'seat-B' : 'seat-A').click()
      const quarters = recipe.transparent ? QUARTERS.with(0, '#ffffff') : QUARTERS
      await Promise.all([expectUpright(sender, quarters), expectUpright(partner, quarters)])
      await sender.page.getByRole('button', { name: 'Leave' }).click()
      await sender.page.getByRole('dialog').getByRole('button').last().click()
      await expect(partner.board).toHaveAttribute('data-phase', 'over')
    })
  }
})

test('a file that cannot be used gets a message that names the cause @slow', async ({
  server,
  newDevice,
}, info) => {
  const device = await newDevice()
  await device.open(server.origin)
  await device.page.getByTestId('solo-puzzle').click()
  const jpeg = (await makePhoto(device.page, { type: 'jpeg', width: 64, height: 64 })).buffer
  const files: [Buffer, RegExp][] = [
    [Buffer.from('Eggs, flour, milk'), /not a picture/],
    [Buffer.from('\0\0\0\x18ftypheic\0\0\0\0mif1heic'), /cannot decode this HEIC/],
    [jpeg.subarray(0, 40), /JPEG picture. It is damaged/],
    [Buffer.concat([jpeg], 50_000_001), /over 50 MB/],
  ]
  for (const [index, [bytes, message]] of files.entries()) {
    const path = info.outputPath(`holiday-${index}.jpg`)
    await writeFile(path, bytes)
    await photoInput(device).setInputFiles(path)
    await expect(device.page.getByRole('alert')).toHaveText(message)
    await rm(path)
  }
  await expect(button(device, 'Balloons')).toHaveAttribute('aria-pressed', 'true')
  await expect(device.page.getByTestId('start')).toBeEnabled()
})

test('no match can start with the picture that a photo is about to replace @slow', async ({
  server,
  newDevice,
}) => {
  const [device, partner] = [await newDevice(), await newDevice()]
  const { page } = device
  await openPaired(device, partner, server.origin)
  const photo = await makePhoto(page, { type: 'jpeg', width: 64, height: 64 })
  // A slow phone: the photo is encoded only when the test says so.
  await page.evaluate(() => {
    const toBlob = Reflect.get(HTMLCanvasElement.prototype, 'toBlob')
    HTMLCanvasElement.prototype.toBlob = function (...given) {
      document.body.dataset.encoding = 'held'
      addEventListener('encode', () => toBlob.apply(this, given), { once: true })
    }
  })

  async function expectHeldBack(start: Locator): Promise<void> {
    await photoInput(device).setInputFiles(photo)
    await expect(page.locator('body')).toHaveAttribute('data-encoding', 'held')
    await expect(start).toBeDisabled()
    await page.evaluate(() => {
      delete document.body.dataset.encoding
      dispatchEvent(new Event('encode'))
    })
    await expect(start).toBeEnabled()
    await expect(button(device, 'Photo')).toHaveAttribute('aria-pressed', 'true')
  }

  await page.getByTestId('pick-puzzle').click()
  await expectHeldBack(page.getByTestId('seat-A'))
  await page.evaluate(() => (location.hash = '/'))
  await page.getByTestId('solo-puzzle').click()
  await expectHeldBack(page.getByTestId('start'))
})
