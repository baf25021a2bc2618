import type { Device } from '../harness/device.ts'
import { button } from '../harness/sheet.ts'
import { startSolo } from '../harness/start-game.ts'
import { expect, test } from '../harness/test.ts'

interface FakePad {
  readonly index: number
  readonly mapping: string
  buttons: { pressed: boolean }[]
  axes: number[]
}

declare global {
  var fakePads: FakePad[]
  /** How often the app has asked for them. */
  var padPolls: number
}

const BUTTONS = { A: 0, B: 1, X: 2, Y: 3, Start: 9, Up: 12, Down: 13, Left: 14, Right: 15 }

export interface Gamepad {
  /** Holds a button for one frame, and lets go. */
  press: (button: keyof typeof BUTTONS) => Promise<void>
  tilt: (x: number, y: number) => Promise<void>
}

/** No browser can emulate a gamepad, so this stands in for the API. Call it before the page opens. */
async function fakeGamepads({ page }: Device): Promise<void> {
  await page.addInitScript(() => {
    globalThis.fakePads = []
    globalThis.padPolls = 0
    Object.assign(navigator, { getGamepads: () => (padPolls++, fakePads) })
  })
}

async function plugIn({ page }: Device): Promise<Gamepad> {
  const index = await page.evaluate(() => {
    const gamepad = { index: fakePads.length, mapping: 'standard', buttons: [], axes: [0, 0] }
    fakePads.push(gamepad)
    dispatchEvent(Object.assign(new Event('gamepadconnected'), { gamepad }))
    return gamepad.index
  })
  return {
    press: (button) => page.evaluate(press, [index, BUTTONS[button]] as const),
    tilt: (x, y) => page.evaluate((to) => void (fakePads[to.index]!.axes = to.axes), { index, axes: [x, y] }),
  }
}

/** Runs in the page. The app sees the button down in one frame only, so a slow machine causes no repeat. */
async function press([index, button]: readonly [number, number]): Promise<void> {
  for (const down of [null, button, null]) {
    fakePads[index]!.buttons = Array.from({ length: 17 }, (_, each) => ({ pressed: each === down }))
    await new Promise(requestAnimationFrame)
  }
}

test.beforeEach(async ({ phone }) => {
  await fakeGamepads(phone)
  await phone.page.reload()
})

function expectPhase({ board }: Device, phase: string): Promise<void> {
  return expect(board).toHaveAttribute('data-phase', phase)
}

/** How often the app asks for gamepads in the next five frames. */
function polls({ page }: Device): Promise<number> {
  return page.evaluate(async () => {
    await new Promise(requestAnimationFrame)
    const before = padPolls
    for (let frame = 0; frame < 5; frame++) await new Promise(requestAnimationFrame)
    return padPolls - before
  })
}

test('maze: two pads steer a seat each, Start pauses, and no pad means no polling @slow', async ({
  phone,
}) => {
  const lit = (seat: string) =>
    phone.page.getByRole('group', { name: `player ${seat}` }).getByRole('button', { pressed: true })
  await startSolo(phone, 'maze', { monsters: '0' }, 'shared-device')
  await expectPhase(phone, 'playing')
  expect(await polls(phone)).toBe(0)

  const [first, second] = [await plugIn(phone), await plugIn(phone)]
  await first.press('Up')
  await second.tilt(-0.9, 0.2)
  await expect(lit('A')).toHaveAccessibleName('Up')
  await expect(lit('B')).toHaveAccessibleName('Left')
  await second.press('Start')
  await expectPhase(phone, 'paused')
  await first.press('Start')
  await expect(phone.board).not.toHaveAttribute('data-phase', 'paused')

  expect(await polls(phone)).toBeGreaterThan(0)
  await phone.page.evaluate(() => (fakePads.length = 0))
  expect(await polls(phone)).toBe(0)
})

test('gomoku: aim, place, undo, a held stick, and Start for a rematch @slow', async ({ phone }) => {
  const stones = phone.board.locator('.gomoku-stone')
  const cursor = phone.board.locator('[data-cursor]')
  await startSolo(phone, 'gomoku', {}, 'shared-device')
  await expectPhase(phone, 'playing')
  const pad = await plugIn(phone)
  await pad.press('Left')
  await pad.press('A')
  await expect(cursor).toHaveAccessibleName('G8, Player A, last stone')
  await pad.press('X')
  await expect(stones).toHaveCount(0)
  await pad.tilt(0, -1)
  await expect(cursor).not.toHaveAccessibleName(/^G[89],/)
  await pad.tilt(0, 0)

  await button(phone, 'Resign').click()
  await button(phone, 'Give up').click()
  await expectPhase(phone, 'over')
  await pad.press('Start')
  await expectPhase(phone, 'playing')
})

test('snake, hide and seek and the puzzle each take their own button @slow', async ({ phone }) => {
  const { page, board } = phone
  const pad = await plugIn(phone)
  await startSolo(phone, 'snake', { level: '1', wrap: 'true' })
  await expectPhase(phone, 'playing')
  await pad.press('A')
  await expect(page.getByText('Level 2')).toBeVisible()
  await button(phone, 'Leave').click()

  await startSolo(phone, 'hide', {})
  await expectPhase(phone, 'playing')
  await pad.press('A')
  await expect(button(phone, 'Lay a mine, 2 left')).toBeVisible()
  await button(phone, 'Leave').click()

  await startSolo(phone, 'puzzle', { size: '3' })
  await expect(button(phone, 'Hint')).toBeEnabled()
  await pad.press('Down')
  await expect(board).toHaveAttribute('data-score-a', '1')
  await pad.press('Y')
  await expect(board.locator('[data-hinted="true"]')).toHaveCount(1)
})
