import type { Device } from '../harness/device.ts'
import { invite } from '../harness/pairing.ts'
import { startStaticHost } from '../harness/server.ts'
import { addNote, message, note, openTab, say } from '../harness/sheet.ts'
import { expect, testWithMailbox } from '../harness/test.ts'
import { testId, WebKit } from '../harness/webkit.ts'

const { WEBKIT_DRIVER_PATH } = process.env

const test = testWithMailbox.extend<{ webkit: WebKit }>({
  async webkit({ server: _startedFirst }, provide) {
    const webkit = await WebKit.launch(WEBKIT_DRIVER_PATH!)
    await provide(webkit)
    await webkit.close()
  },
})
test.skip(!WEBKIT_DRIVER_PATH, 'WebKitGTK and xvfb are not installed')
test.describe.configure({ timeout: 180_000 })

const boardIn = (phase: string) => `${testId('board')}[data-phase="${phase}"]`
const point = (row: number, column: number) => `[role=row]:nth-child(${row}) > :nth-child(${column}) button`
const RELAYED = `${testId('link-status')}[data-path="relay"]`

async function expectText(webkit: WebKit, text: string): Promise<void> {
  await expect.poll(() => webkit.text()).toContain(text)
}

async function expectOneBoard(webkit: WebKit, { board }: Device): Promise<void> {
  const { tick = '', grid = '' } = await webkit.board()
  expect(Number(tick)).toBeGreaterThan(0)
  await expect(board).toHaveAttribute('data-tick', tick)
  await expect(board).toHaveAttribute('data-grid', grid)
}

/** Runs in the page. How many colours the board's canvases hold. */
function countColours(): number {
  const colours = [...document.querySelectorAll('canvas')].flatMap((canvas) => {
    const copy = Object.assign(document.createElement('canvas'), { width: 64, height: 64 }).getContext('2d')!
    copy.drawImage(canvas, 0, 0, 64, 64)
    return [...new Uint32Array(copy.getImageData(0, 0, 64, 64).data.buffer)]
  })
  return new Set(colours).size
}

test('after one visit WebKit starts with no server, and plays each game alone @slow', async ({
  server,
  webkit,
}) => {
  await webkit.open(server.origin)
  await webkit.find(testId('invite'))
  await webkit.picture('home')
  await webkit.run(() => navigator.serviceWorker.ready.then(() => {}))
  await server.stop()
  await webkit.reload()

  for (const game of ['maze', 'snake', 'hide', 'puzzle', 'gomoku']) {
    await webkit.click(testId(`solo-${game}`))
    await webkit.find(testId('start'))
    await webkit.picture(`${game}-options`)
    await webkit.click(testId('start'))
    await webkit.find(boardIn('playing'))
    const { grid } = await webkit.board()
    if (game === 'gomoku') await webkit.click(point(8, 8))
    else for (const key of ['Up', 'Left', 'Down'] as const) await webkit.press(key)
    await expect.poll(async () => (await webkit.board()).grid, `${game} moves`).not.toBe(grid)
    if (game === 'gomoku')
      await expect.poll(async () => (await webkit.board()).tick, 'The bot answers').toBe('2')
    else if (game === 'puzzle') await expect.poll(() => webkit.text()).toMatch(/Par \d+/)
    else expect(await webkit.run(countColours), `${game} is drawn`).toBeGreaterThan(8)
    await webkit.picture(game)
    if (game !== 'gomoku') await webkit.click({ name: 'Leave' })
  }

  const labelHeights = await webkit.run(() =>
    [...document.querySelectorAll('[data-testid="board"] *')]
      .filter(({ textContent, children }) => children.length === 0 && ['H', '15'].includes(textContent))
      .map((label) => label.getBoundingClientRect().height),
  )
  expect(labelHeights.length).toBeGreaterThan(1)
  expect(Math.min(...labelHeights), 'The coordinates can be read').toBeGreaterThan(7)

  await webkit.click({ name: 'Pause' })
  await webkit.find({ name: 'Resume' })
  await webkit.picture('paused')
  await webkit.click({ name: 'Resume' })
  await webkit.click({ name: 'Resign' })
  await webkit.click({ name: 'Give up' })
  await webkit.find(boardIn('over'))
  await webkit.picture('result')
  for (const screen of ['settings', 'restore', 'enter', 'offline', 'history']) {
    await webkit.open(`${server.origin}/#/${screen}`)
    await webkit.find('.page-bar h1')
    expect(await webkit.text()).not.toContain('Something went wrong')
    await webkit.picture(screen)
  }
  await webkit.click('a[href*="/replay/"]')
  await webkit.find('input[type="range"]')
  await webkit.picture('replay')
  await server.startAgain()
})

test('WebKit joins Chromium, shares chat and notes, and finishes a match through a reload @slow', async ({
  server,
  newDevice,
  webkit,
}) => {
  const host = await newDevice()
  await webkit.open(await invite(host, server.origin))
  await webkit.find(RELAYED)
  await webkit.find(testId('seat-A'))
  await webkit.picture('lobby')

  await say(host, 'See https://example.org/a, 你好')
  await addNote(host, 'Picnic', 'On Sunday', ['bread'])
  await webkit.click(testId('open-chat'))
  await webkit.find(`${testId('chat-message')} a[href="https://example.org/a"]`)
  await webkit.type(testId('chat-input'), 'From WebKit')
  await webkit.press('Enter')
  await webkit.find(`${testId('chat-message')}[data-state="delivered"]`)
  await webkit.picture('chat')
  await webkit.click(testId('open-notes'))
  await webkit.click('article input[type="checkbox"]')
  await expect(note(host, 'Picnic').getByRole('checkbox', { name: 'bread' })).toBeChecked()
  await webkit.picture('notes')
  await webkit.click(testId('open-people'))
  await webkit.picture('people')
  await webkit.click({ name: 'Backup' })
  await webkit.find({ name: 'Save a backup' })
  await webkit.picture('backup')
  await openTab(host, 'Chat')
  await expect(message(host, 'From WebKit')).toBeVisible()
  await host.page.keyboard.press('Escape')

  await host.page.getByTestId('pick-maze').click()
  await host.page.getByTestId('option-monsters').selectOption('2')
  await host.page.getByTestId('option-start').selectOption('original')
  await host.page.getByTestId('seat-A').click()
  await webkit.find(boardIn('playing'))
  await webkit.picture('together')
  await webkit.reload()
  await webkit.find(boardIn('over'), 90_000)
  await expectOneBoard(webkit, host)
})

/** Runs in the page. WebKit itself decides; this only notes what it grants. */
function countWakeLocks(): void {
  const request = navigator.wakeLock.request.bind(navigator.wakeLock)
  // On the prototype, since WebKit may collect `navigator.wakeLock` and make another.
  WakeLock.prototype.request = async (type) => {
    const lock = await request(type)
    document.body.dataset.awake = 'true'
    return lock
  }
}

test('Chromium joins WebKit, which then hosts a match that it did not start @slow', async ({
  server,
  newDevice,
  webkit,
}) => {
  const guest = await newDevice()
  await webkit.open(`${server.origin}/#/invite`)
  await webkit.find(testId('invite-link'))
  await webkit.picture('invite')
  await guest.open(
    await webkit.run((css) => document.querySelector<HTMLInputElement>(css)!.value, testId('invite-link')),
  )
  await webkit.find(RELAYED)
  await webkit.run(countWakeLocks)

  await guest.page.getByTestId('option-monsters').selectOption('0')
  await guest.page.getByTestId('seat-B').click()
  await webkit.find(boardIn('playing'))
  await webkit.press('Up')
  await guest.waitForFrame('a pellet eaten in WebKit', ({ scoreA }) => scoreA > 1)
  await webkit.find('body[data-awake]')

  await webkit.reload()
  await webkit.find(boardIn('playing'))
  await webkit.click({ name: 'Pause' })
  await expect(guest.boardIn('paused')).toBeVisible()
  await expectOneBoard(webkit, guest)
})

test('Back asks a stranger’s WebKit before leaving a match that the other phone started @slow', async ({
  server,
  phone,
  webkit,
}) => {
  await webkit.open(server.origin)
  await webkit.open(`${server.origin}/#/quick`)
  await webkit.find('.message .lead')
  await webkit.picture('quick')
  await phone.page.getByTestId('quick').click()
  await phone.page.getByTestId('option-monsters').selectOption('0')
  await phone.page.getByTestId('seat-A').click()
  await webkit.find(boardIn('playing'))
  await webkit.run(() => addEventListener('popstate', () => (document.body.dataset.stepped = 'true')))
  await webkit.press('Up')
  // The key makes the page add its history entry again, which takes less time than a finger does.
  await webkit.find('body[data-stepped]')
  await expect.poll(() => webkit.run(() => history.state !== null)).toBe(true)

  await webkit.back()
  await expectText(webkit, 'Leave this match?')
  await webkit.picture('leave')
  const height = await webkit.run(() => document.querySelector('dialog')!.offsetHeight)
  expect(height, 'The dialog is as high as its content').toBeLessThan(300)
})

test('WebKit opens a game at the next try after one of its files was lost @slow', async ({ webkit }) => {
  let isLossy = true
  // A service worker would answer from its cache.
  const site = await startStaticHost(
    { servers: [] },
    (url) => url.endsWith('sw.js') || (isLossy && /\/(kit|screens)-/.test(url)),
  )
  try {
    await webkit.open(site.url)
    await webkit.click(testId('solo-snake'))
    await webkit.find({ name: 'Try again' })
    await webkit.picture('crash')
    isLossy = false
    await webkit.click({ name: 'Try again' })
    await webkit.find(testId('start'))
  } finally {
    await site.stop()
  }
})
