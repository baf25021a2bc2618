// A match in progress of each game, as release 1 left it.
import type { Device } from '../harness/device.ts'
import type { Frame } from '../harness/frames.ts'
import { button } from '../harness/sheet.ts'
import { startSolo } from '../harness/start-game.ts'
import { expect, test as base } from '../harness/test.ts'
import { expectPhoto } from './photo.ts'
import { readProfile, restoreProfile } from './profile.ts'

const test = base.extend<{ resume: (game: string, stored: Partial<Frame>) => Promise<Device> }>({
  /** Continues that sample's match from the home screen, and checks the first board that it shows. */
  resume: ({ server, newDevice }, provide) =>
    provide(async (game, stored) => {
      const device = await newDevice()
      await restoreProfile(device, server.origin, readProfile(`solo-${game}`))
      await device.open(server.origin)
      await device.page.getByRole('link', { name: /^Continue/ }).click()
      await expect(device.board).toHaveAttribute('data-game', game)
      expect(await device.waitForFrame('the first board', () => true, 0)).toMatchObject(stored)
      return device
    }),
})

test('an arcade maze goes on along its stored heading', async ({ resume }) => {
  const device = await resume('maze', {
    tick: 2,
    scoreA: 2,
    grid: [
      '111111111111111',
      '100000000000001',
      '101101101101101',
      '101101101101101',
      '100000000000001',
      '101131111131101',
      '100000000000001',
      '111101101101111',
      '100001101100001',
      '101100000001101',
      '101101010101101',
      '120001000100001',
      '141111010111101',
      '140000000000001',
      '111111111111111',
    ].join(''),
  })
  const next = await device.waitForFrame('the next step', ({ tick }) => tick === 3, 0)
  // That cell holds a power pellet, worth 5.
  expect([next.grid.indexOf('2'), next.scoreA]).toEqual([10 * 15 + 1, 7])
})

test('a paused snake duel with the computer waits, then goes on', async ({ resume }) => {
  const grid = [
    '...............8..............',
    '..............................',
    '..............................',
    '.......................9..7...',
    '..............................',
    '..........A.........B.........',
    '..........a.........b.........',
    '..........a.........b.........',
    '..............................',
    '..............................',
    '..............................',
    '..............................',
    '...........2..................',
    '..............................',
    '..............................',
    '..............................',
  ].join('')
  const device = await resume('snake', { tick: 3, phase: 'paused', grid })
  await button(device, 'Resume').click()
  const next = await device.waitForFrame('the next step', ({ tick }) => tick === 4, 0)
  expect(next.grid.indexOf('A')).toBe(4 * 30 + 10)
  expect(next.grid.indexOf('B')).not.toBe(grid.indexOf('B'))
})

test('gomoku on the larger board goes on, and the computer answers', async ({ resume }) => {
  const grid = [
    '0000000000000000',
    '0000000000000000',
    '0000000000000000',
    '0000000000000000',
    '0000000000000000',
    '0000000000000000',
    '0000000000000000',
    '0000000000000000',
    '0000000100000000',
    '0000000000000000',
    '0000000000000000',
    '0000200200000000',
    '0000000000000000',
    '0010000000000000',
    '0000000000000000',
    '0000000000000000',
  ].join('')
  const device = await resume('gomoku', { tick: 4, grid })
  await expect(button(device, 'Hint')).toBeEnabled()
  await button(device, 'P16, free').click()
  const next = await device.waitForFrame('the answer', ({ tick }) => tick === 6)
  expect([next.grid[15], next.grid.replaceAll('0', '').length]).toEqual(['1', 6])

  // The order of the stored stones is known too.
  await button(device, 'Undo').click()
  await expect(device.board).toHaveAttribute('data-grid', grid)
  await button(device, 'Undo').click()
  await expect(button(device, 'C3, free')).toBeVisible()
  await expect(button(device, 'H8, free')).toHaveCount(0)
})

test('a match outlasts the start of another game, at its old address, until it is replaced @slow', async ({
  server,
  newDevice,
}) => {
  const device = await newDevice()
  const { page, board } = device
  await restoreProfile(device, server.origin, readProfile('solo-gomoku'))
  await device.open(server.origin)
  await startSolo(device, 'puzzle', {})
  await button(device, 'Leave').click()
  const links = page.getByRole('link', { name: /^Continue/ })
  await expect(links).toHaveText([/Puzzle/, /Gomoku/])
  await device.open(`${server.origin}/#/solo`)
  await expect(board).toHaveAttribute('data-game', 'gomoku')
  await expect(board).toHaveAttribute('data-tick', '4')

  await button(device, 'Leave').click()
  await page.getByTestId('solo-gomoku').click()
  await button(device, 'Continue your match').click()
  await expect(board).toHaveAttribute('data-tick', '4')
  await button(device, 'Leave').click()
  await startSolo(device, 'gomoku', {})
  await button(device, 'Leave').click()
  await expect(links).toHaveText([/Gomoku/, /Puzzle/])
  await links.first().click()
  await expect(board).toHaveAttribute('data-tick', '0')
})

test('hide and seek goes on from the place and mines in its private store', async ({ resume }) => {
  // The player left when tick 3 was in that store, and not yet in the shared one.
  const device = await resume('hide', {
    tick: 3,
    grid: [
      '????????????',
      '????????????',
      '????????????',
      '????????????',
      '????????...#',
      '????????####',
      '????????..H#',
      '????????...#',
      '????????#..#',
      '????????.#.#',
      '????????????',
      '????????????',
    ].join(''),
  })
  const place = (name: string) => device.page.getByRole('img', { name: `You are in ${name}.` })
  await expect(place('row 5, column 1')).toBeVisible()
  await expect(button(device, 'Lay a mine, 2 left')).toBeVisible()
  await device.waitForPhase('playing', 0)
  await device.page.keyboard.press('ArrowRight', { delay: 100 })
  await expect(place('row 5, column 2')).toBeVisible()
})

test('a puzzle goes on with its photo', async ({ resume }) => {
  const device = await resume('puzzle', { tick: 2, scoreA: 2, grid: 'b4c65a1fe90237d8' })
  await device.waitForPhase('playing', 0)
  await expectPhoto(device, 'b4c65a1fe90237d8')
  await device.steer('Right')
  await expect(device.board).toHaveAttribute('data-grid', 'b4c65a1fe09237d8')
  await expect(device.board).toHaveAttribute('data-score-a', '3')
})
