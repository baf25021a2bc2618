// Once a match has started, these tests use only the keyboard, and read only roles, names and announcements.
import type { Locator } from '@playwright/test'
import { solveShortest } from '../../src/games/puzzle/bot/solver.ts'
import type { Device } from '../harness/device.ts'
import { openPaired } from '../harness/pairing.ts'
import { button } from '../harness/sheet.ts'
import { startSolo, startTogether } from '../harness/start-game.ts'
import { expect, test } from '../harness/test.ts'

declare global {
  function reportAnnouncement(words: string): Promise<void>
}

/**
 * Returns a list that gains what a screen reader is sure to say: text that appears in a live region which was in the
 * page already. Call it before the page opens.
 */
async function recordAnnouncements({ page }: Device): Promise<string[]> {
  const said: string[] = []
  await page.exposeFunction('reportAnnouncement', (words: string) => said.push(words))
  await page.addInitScript(() => {
    const LIVE = '[aria-live], output, [role="status"]'
    let regions: Element[] = []
    new MutationObserver((changes) => {
      for (const { target, addedNodes, type } of changes) {
        const parent = target instanceof Element ? target : target.parentElement
        if (!regions.some((region) => region.contains(target)) || parent?.closest('[aria-hidden]')) continue
        for (const node of type === 'characterData' ? [target] : addedNodes) {
          const hidden = node instanceof Element && node.ariaHidden
          if (node.textContent && !hidden) void reportAnnouncement(node.textContent)
        }
      }
      regions = [...document.querySelectorAll(LIVE)]
    }).observe(document, { subtree: true, childList: true, characterData: true })
  })
  return said
}

const focused = ({ page }: Device): Locator => page.locator(':focus')

async function press({ page }: Device, ...keys: string[]): Promise<void> {
  for (const key of keys) await page.keyboard.press(key)
}

/** Waits for an announcement, and takes it off the list. */
async function hear(said: string[], words: RegExp): Promise<string> {
  await expect.poll(() => said.join('\n')).toMatch(new RegExp(words, 'm'))
  const index = said.findIndex((line) => words.test(line))
  return said.splice(index, 1)[0]!
}

test('gomoku: the moves, the turn, a hint, a pause and the result are all told @slow', async ({ phone }) => {
  const { page } = phone
  const said = await recordAnnouncements(phone)
  await page.reload()
  await startSolo(phone, 'gomoku', { level: 'easy' })
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('Gomoku')
  await expect(focused(phone)).toHaveAccessibleName('Play area')
  await expect(button(phone, 'Hint')).toBeEnabled()
  await press(phone, 'Tab', 'ArrowLeft', 'ArrowUp')
  await expect(focused(phone)).toHaveAccessibleName('G9, free')
  said.length = 0
  await press(phone, 'Space')
  await hear(said, / played G9\./)
  await hear(said, /Computer played [A-O]\d+\./)
  await hear(said, /Your turn/)
  await press(phone, 'h')
  const hint = (await hear(said, /^Hint: /)).replace('Hint: ', '')
  await expect(focused(phone)).toHaveAccessibleName(`${hint}, free`)

  await press(phone, 'Escape')
  await hear(said, /Paused/)
  await expect(button(phone, 'Resume')).toBeFocused()
  await press(phone, 'Enter')
  await expect(focused(phone)).toHaveAccessibleName(`${hint}, free`)
  await expect(button(phone, 'Undo')).toBeEnabled()
  await press(phone, 'Tab', 'Tab', 'Tab', 'Enter')
  await hear(said, /Taken back: G9, [A-O]\d+\./)

  // Undo is now disabled, so the focus is back on the board.
  await expect(focused(phone)).toHaveAccessibleName(`${hint}, free`)
  await press(phone, 'Tab', 'Tab', 'Tab', 'Enter')
  await hear(said, /Give up this game\?/)
  await press(phone, 'Tab', 'Enter')
  await hear(said, /Computer wins.*Ended by resignation/)
  await expect(page.getByRole('region', { name: 'Result' })).toBeFocused()
  await press(phone, 'Tab', 'Enter')
  await expect(focused(phone)).toHaveAccessibleName('Play area')
})

test('the puzzle is read row by row, and solved from its one tab stop @slow', async ({ phone }) => {
  const { page } = phone
  const said = await recordAnnouncements(phone)
  await page.reload()
  await startSolo(phone, 'puzzle', { size: '3' })
  await expect(button(phone, 'Hint')).toBeEnabled()
  const cells = page.getByRole('grid', { name: 'Puzzle, 3 by 3' }).getByRole('button')
  const names = await cells.evaluateAll((all) => all.map((cell) => cell.ariaLabel!))
  const tiles = names.map((name) => Number(/^Tile (\d)/.exec(name)?.[1] ?? 0))

  await press(phone, 'Tab')
  await expect(focused(phone)).toHaveAccessibleName('Gap, row 3, column 3')
  await press(phone, 'Tab')
  await expect(button(phone, 'Hint')).toBeFocused()
  await press(phone, 'Enter', 'Shift+Tab')
  await hear(said, /^Slide tile \d, at row \d, column \d$/)

  for (const tile of solveShortest(tiles)!) {
    const [from, gap] = [tiles.indexOf(tile), tiles.indexOf(0)]
    await phone.steer(from - gap === 1 ? 'Right' : gap - from === 1 ? 'Left' : from > gap ? 'Down' : 'Up')
    await expect(focused(phone)).toHaveAccessibleName(new RegExp(`^Tile ${tile},`))
    await press(phone, 'Enter')
    await hear(said, new RegExp(`^Tile ${tile} to row ${Math.floor(gap / 3) + 1}, column ${(gap % 3) + 1}`))
    tiles[gap] = tile
    tiles[from] = 0
  }
  await hear(said, /You win!.*Solved in/)
})

test('a partner’s pause and a lost link are announced, and the ping is not @slow', async ({
  server,
  newDevice,
}) => {
  const [host, guest] = [await newDevice(), await newDevice()]
  const said = await recordAnnouncements(host)
  await openPaired(host, guest, server.origin)
  await startTogether(host, guest, 'maze', { monsters: '0' })
  await guest.waitForPhase('playing')
  await press(guest, 'Escape')
  await hear(said, /paused the game/)
  await press(host, 'Space')
  await expect(guest.board).toHaveAttribute('data-phase', 'playing')

  await button(host, 'Leave').press('Enter')
  await expect(button(host, 'Stay')).toBeFocused()
  await press(host, 'Enter')
  await expect(button(host, 'Resume')).toBeFocused()

  await expect(host.linkStatus).toContainText(/\d ms/)
  await guest.page.goto('about:blank')
  await hear(said, /Partner away/)
  await hear(said, /Connection to .* lost/)
  expect(said.join('\n')).not.toMatch(/\d ms/)
})
