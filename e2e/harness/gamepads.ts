import type { Device } from './device.ts'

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
export async function fakeGamepads({ page }: Device): Promise<void> {
  await page.addInitScript(() => {
    globalThis.fakePads = []
    globalThis.padPolls = 0
    Object.assign(navigator, { getGamepads: () => (padPolls++, fakePads) })
  })
}

export async function plugIn({ page }: Device): Promise<Gamepad> {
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
