import { TUNES, type Sound } from '../../src/app/feedback/sounds.ts'
import type { Device } from '../harness/device.ts'
import { button } from '../harness/sheet.ts'
import { startSolo } from '../harness/start-game.ts'
import { expect, test } from '../harness/test.ts'

interface Felt {
  contexts: number
  notes: number[]
  vibrations: unknown[]
  locks: number
  lockRequests: number
}

declare global {
  var felt: Felt
}

/** Runs in the page. Sound goes through the real Web Audio. A headless browser has no motor and no screen to keep on. */
function observe(): void {
  globalThis.felt = { contexts: 0, notes: [], vibrations: [], locks: 0, lockRequests: 0 }
  window.AudioContext = class extends AudioContext {
    constructor() {
      super()
      felt.contexts++
    }
  }
  window.OscillatorNode = class extends OscillatorNode {
    override start(when?: number): void {
      super.start(when)
      felt.notes.push(Math.round(12 * Math.log2(this.frequency.value / 440)))
    }
  }
  navigator.vibrate = (pattern) => felt.vibrations.push(pattern) > 0
  Object.assign(navigator.wakeLock, {
    async request() {
      felt.lockRequests++
      felt.locks++
      return { release: async () => felt.locks-- }
    },
  })
}

const feltOn = ({ page }: Device): Promise<Felt> => page.evaluate(() => felt)
const notesOf = (...sounds: Sound[]): number[] => sounds.flatMap((sound) => TUNES[sound].notes)
const vibrationsOf = (...sounds: Sound[]): unknown[] => sounds.map((sound) => TUNES[sound].vibration)

function expectFelt(device: Device, expected: Partial<Felt>): Promise<void> {
  return expect.poll(() => feltOn(device)).toMatchObject(expected)
}

function setVisibility({ page }: Device, state: DocumentVisibilityState): Promise<void> {
  return page.evaluate((value) => {
    Object.defineProperty(document, 'visibilityState', { value, configurable: true })
    document.dispatchEvent(new Event('visibilitychange'))
  }, state)
}

async function place(device: Device, point: string): Promise<void> {
  await button(device, `${point}, free`).click()
  await expect(button(device, `${point}, free`)).toHaveCount(0)
}

test.beforeEach(async ({ phone }) => {
  await phone.page.addInitScript(observe)
  await phone.page.reload()
})

test('a countdown is heard and felt, and the screen stays on while the match is played @slow', async ({
  phone,
}) => {
  await startSolo(phone, 'maze', { monsters: '0' })
  const notes = notesOf('count', 'count', 'count', 'go')
  await expectFelt(phone, { contexts: 1, notes, vibrations: vibrationsOf('go'), locks: 1 })
  await phone.steer('Up')
  await expect.poll(async () => (await feltOn(phone)).notes.at(-1)).toBe(TUNES.score.notes[0])

  await setVisibility(phone, 'hidden')
  await expectFelt(phone, { locks: 0 })
  await setVisibility(phone, 'visible')
  await expectFelt(phone, { locks: 1 })
  await button(phone, 'Pause').click()
  await expectFelt(phone, { locks: 0 })
  await button(phone, 'Resume').click()
  await expectFelt(phone, { locks: 1 })
  await button(phone, 'Leave').click()
  await expectFelt(phone, { locks: 0 })
})

test('each move sounds once, a reload is silent, and each switch stops its own sense @slow', async ({
  phone,
}) => {
  const { page, board } = phone
  await startSolo(phone, 'gomoku', {}, 'shared-device')
  await place(phone, 'A1')
  await place(phone, 'A2')
  const moves = ['place', 'rival-place'] as const
  await expectFelt(phone, { notes: notesOf(...moves), vibrations: vibrationsOf(...moves) })

  await page.reload()
  await expect(board).toHaveAttribute('data-phase', 'playing')
  await expectFelt(phone, { contexts: 0, notes: [], vibrations: [] })
  await button(phone, 'Pause').click()
  await button(phone, 'Mute').click()
  await button(phone, 'Resume').click()
  await place(phone, 'B1')
  await expectFelt(phone, { notes: [], vibrations: vibrationsOf('place') })

  await page.evaluate(() => localStorage.setItem('tandem.preferences', '{"sound":true,"vibration":false}'))
  await page.reload()
  await button(phone, 'Resign').click()
  await button(phone, 'Give up').click()
  await expectFelt(phone, { notes: notesOf('win'), vibrations: [], locks: 0 })
})

test('a browser with no audio, no vibration and a refused wake lock plays on @slow', async ({ phone }) => {
  await phone.page.addInitScript(() => {
    Reflect.deleteProperty(window, 'AudioContext')
    for (const owner of [navigator, Navigator.prototype]) Reflect.deleteProperty(owner, 'vibrate')
    navigator.wakeLock.request = () => {
      felt.lockRequests++
      return Promise.reject(new DOMException('Battery low', 'NotAllowedError'))
    }
  })
  await phone.page.reload()
  await startSolo(phone, 'gomoku', {}, 'shared-device')
  await place(phone, 'A1')
  await place(phone, 'A2')
  expect((await feltOn(phone)).lockRequests).toBeGreaterThan(0)
})
