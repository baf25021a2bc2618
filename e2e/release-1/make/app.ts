// Plays the app as people would. It prints the boards that it saw, which the tests then expect.
import { join } from 'node:path'
import { expect } from '@playwright/test'
import type { Device } from '../../harness/device.ts'
import { CORNER, waitForPlayerAt } from '../../harness/maze.ts'
import { pair, startMaze } from '../../harness/pairing.ts'
import { makePhoto } from '../../harness/photos.ts'
import { addNote, button, editNote, openTab, row, say } from '../../harness/sheet.ts'
import { startSolo, startTogether } from '../../harness/start-game.ts'
import { SAMPLES } from '../profile.ts'

export interface Workbench {
  readonly origin: string
  readonly newDevice: () => Promise<Device>
  /** Writes the device's profile as that sample, and closes the device. */
  readonly save: (name: string, device: Device) => Promise<void>
}

function report(name: string, { lastFrame: { tick, scoreA, scoreB, grid } }: Device): void {
  console.log(name, JSON.stringify({ tick, scoreA, scoreB, grid }))
}

async function rename(device: Device, origin: string, name: string): Promise<void> {
  const { page } = device
  await device.open(origin)
  await page.getByRole('textbox', { name: 'Your name' }).fill(name)
  await page.keyboard.press('Enter')
}

async function placeStone(device: Device, point: string): Promise<void> {
  await expect(device.page.getByText('Your turn').first()).toBeVisible()
  await button(device, `${point}, free`).click()
  await expect(button(device, `${point}, free`)).toHaveCount(0)
}

async function choosePhoto(device: Device): Promise<void> {
  const photo = await makePhoto(device.page, { type: 'png', width: 64, height: 64 })
  await device.page.getByLabel(/^Use .* photo$/).setInputFiles(photo)
  await expect(button(device, 'Photo')).toHaveAttribute('aria-pressed', 'true')
}

export async function makePair({ origin, newDevice, save }: Workbench): Promise<void> {
  const [ada, ben] = [await newDevice(), await newDevice()]
  await rename(ada, origin, 'Ada')
  await rename(ben, origin, 'Ben')
  await pair(ada, ben, origin)
  await writeNotesAndChat(ada, ben)

  await startTogether(ada, ben, 'gomoku', {})
  for (const [turn, point] of ['D8', 'D9', 'E8', 'E9', 'F8', 'F9', 'G8', 'G9', 'H8'].entries())
    await placeStone(turn % 2 ? ben : ada, point)
  await ben.waitForPhase('over')
  report('gomoku, won by Ada', ben)
  await button(ada, 'Change game').click()

  // Saved in a race on a photo, the backup holds bytes as well as JSON.
  await ada.page.getByTestId('pick-puzzle').click()
  await choosePhoto(ada)
  await ada.page.getByTestId('seat-A').click()
  await Promise.all([ada.waitForPhase('playing'), ben.waitForPhase('playing')])
  await ben.steer('Down')
  await ada.waitForFrame("Ben's move", ({ scoreB }) => scoreB === 1)
  await button(ada, 'Pause').click()
  await ben.waitForPhase('paused')
  await openTab(ada, 'Backup')
  const [download] = await Promise.all([
    ada.page.waitForEvent('download'),
    button(ada, 'Save a backup').click(),
  ])
  await download.saveAs(join(SAMPLES, 'backup.json'))
  report('backup', ada)
  await button(ada, 'Close').click()
  await button(ben, 'Leave').click()
  await button(ben, 'Leave and forfeit').click()
  await ada.waitForPhase('over')
  await button(ada, 'Change game').click()

  // Ben hosts this one. Nobody pauses it: the pages just go, so the stored run is still under way.
  await startMaze(ben, ada, 0)
  await Promise.all([ben.steer('Up'), ada.steer('Left')])
  await waitForPlayerAt('A', CORNER.topLeft, ada, ben)
  await ben.steer('Right')
  await waitForPlayerAt('A', [1, 3], ada)
  await Promise.all([ada, ben].map((device) => device.open(`${origin}/healthz`)))
  report('pair-ada', ada)
  report('pair-ben', ben)

  await ada.open(origin)
  await button(ada, 'Rename or forget Ben').click()
  await ada.page.getByRole('textbox', { name: 'Their name on this device' }).fill('Benny 🐝')
  await button(ada, 'Done').click()
  await expect(ada.page.getByRole('dialog')).toBeHidden()
  await ada.open(`${origin}/#/settings`)
  await ada.page.getByTestId('theme').selectOption('dark')
  await ada.page.getByTestId('sound').click()
  await save('pair-ada', ada)

  await ben.open(`${origin}/#/settings`)
  await ben.page.getByTestId('theme').selectOption('light')
  await ben.page.getByTestId('vibration').click()
  await ben.page.getByTestId('language').selectOption('zh-Hans')
  await expect(ben.page.getByRole('heading', { name: '设置' })).toBeVisible()
  await save('pair-ben', ben)
}

async function writeNotesAndChat(ada: Device, ben: Device): Promise<void> {
  await addNote(ada, 'shopping', 'milk')
  await editNote(ada, 'shopping', 'oat milk, crème fraîche')
  await addNote(ada, 'scrap', 'to be deleted')
  await addNote(ben, 'shopping', 'bread')
  await addNote(ben, '地址', '人民路 8 号 🏠')
  await expect(row(ben, 'notes', 'scrap')).toBeVisible()
  await button(ada, 'Delete scrap').click()
  await expect(row(ben, 'notes', 'scrap')).toBeHidden()

  for (const [from, to, text] of [
    [ada, ben, 'Ready for a game?'],
    [ben, ada, 'Yes, 来吧!'],
    [ada, ben, 'Loser cooks'],
  ] as const) {
    await say(from, text)
    await expect((await openTab(to, 'Chat')).getByRole('log')).toContainText(text)
  }
  for (const device of [ada, ben]) await button(device, 'Close').click()
}

/** Each starts from the home screen, and ends some way into the match. */
const SOLO_MATCHES: Record<string, (device: Device) => Promise<void>> = {
  async maze(device) {
    await startSolo(device, 'maze', { mode: 'arcade', monsters: '2' })
    await device.waitForPhase('playing')
    await device.steer('Up')
    await device.waitForFrame('some pellets', ({ scoreA }) => scoreA >= 2)
  },
  async snake(device) {
    await startSolo(device, 'snake', { level: '1' }, 'bot')
    await device.waitForPhase('playing')
    await device.waitForFrame('a few steps', ({ tick }) => tick >= 3)
  },
  async gomoku(device) {
    await startSolo(device, 'gomoku', { size: '16' })
    for (const point of ['H8', 'C3']) await placeStone(device, point)
    await expect(device.page.getByText('Your turn').first()).toBeVisible()
  },
  async hide(device) {
    await startSolo(device, 'hide', { role: 'seeker', seconds: '60', map: 'classic' })
    await device.waitForPhase('playing')
    await button(device, 'Lay a mine, 3 left').click()
    await expect(button(device, 'Lay a mine, 2 left')).toBeVisible()
    await device.page.keyboard.press('ArrowUp', { delay: 100 })
    await expect(device.page.getByRole('img', { name: 'You are in row 5, column 1.' })).toBeVisible()
  },
  async puzzle(device) {
    await device.page.getByTestId('solo-puzzle').click()
    await choosePhoto(device)
    await device.page.getByTestId('start').click()
    await device.waitForPhase('playing')
    for (const [made, direction] of (['Down', 'Right'] as const).entries()) {
      await device.steer(direction)
      await device.waitForFrame('the move', ({ scoreA }) => scoreA === made + 1)
    }
  },
}

export async function makeSoloMatches({ origin, newDevice, save }: Workbench): Promise<void> {
  for (const [game, play] of Object.entries(SOLO_MATCHES)) {
    const device = await newDevice()
    await device.open(origin)
    await play(device)
    // One is paused first, and the others are left while they run.
    if (game === 'snake') await button(device, 'Pause').click()
    await button(device, 'Leave').click()
    await expect(device.page.getByRole('link', { name: /^Continue/ })).toBeVisible()
    report(`solo-${game}`, device)
    await save(`solo-${game}`, device)
  }
}
