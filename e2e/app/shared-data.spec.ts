import { readFile } from 'node:fs/promises'
import type { Device } from '../harness/device.ts'
import { CORNER, waitForPlayerAt } from '../harness/maze.ts'
import { openPaired, pair, startMaze } from '../harness/pairing.ts'
import { addNote, button, editNote, openTab, row, say } from '../harness/sheet.ts'
import { expect, test } from '../harness/test.ts'

const MARKUP = '<img src=x onerror=alert(1)> javascript:alert(1)'

async function goHome({ page }: Device): Promise<void> {
  await page.getByRole('button', { name: 'Close' }).click()
  await page.getByRole('link', { name: 'Home' }).click()
}

async function rejoin({ page }: Device): Promise<void> {
  await page.getByRole('link', { name: /^Play with/ }).click()
}

test('notes stay plain text, belong to their author, and merge after time apart', async ({
  server,
  newDevice,
}) => {
  const [alice, bob] = [await newDevice(), await newDevice()]
  await openPaired(alice, bob, server.origin)
  await addNote(alice, '__proto__', `${MARKUP} ${server.origin}/healthz.`)
  await addNote(alice, 'list', 'milk')
  await addNote(alice, 'old', 'to be deleted')
  await expect(row(alice, 'notes', 'list')).toContainText(/You\d+:\d\d/)

  const sheet = await openTab(bob, 'Shared data')
  await expect(row(bob, 'notes', 'old')).toBeVisible()
  const odd = row(bob, 'notes', '__proto__')
  await expect(odd).toContainText(MARKUP)
  await expect(odd.getByRole('link')).toHaveAttribute('href', `${server.origin}/healthz`)
  await expect(odd.locator('img, button')).toHaveCount(0)
  await sheet.getByRole('searchbox').fill('MILK')
  await expect(sheet.getByRole('rowheader')).toHaveText(['list'])

  await goHome(bob)
  await editNote(alice, 'list', 'oat milk')
  await button(alice, 'Delete old').click()
  await goHome(alice)
  await rejoin(bob)
  await addNote(bob, 'list', 'bread')
  await expect(row(bob, 'notes', 'old')).toBeVisible()
  await rejoin(alice)
  await openTab(alice, 'Shared data')
  for (const device of [alice, bob]) {
    await expect(row(device, 'notes', 'list').filter({ hasText: /oat milk|bread/ })).toHaveCount(2)
    await expect(row(device, 'notes', 'old')).toHaveCount(0)
  }
})

test('a match plays on under reactions, chat and its own ticking keys', async ({ server, newDevice }) => {
  const [host, guest] = [await newDevice(), await newDevice()]
  await openPaired(host, guest, server.origin)
  await startMaze(host, guest, 0)

  await button(guest, 'React').click()
  await guest.page.keyboard.press('Escape')
  await expect(button(guest, 'Wow')).toBeHidden()
  await button(guest, 'React').click()
  await Promise.all([expect(host.page.getByText(/: Wow$/)).toBeVisible(), button(guest, 'Wow').click()])

  // Its letters and spaces would steer and pause, were they not typed into the chat.
  await say(host, 'was <b>sad</b>')
  await expect(guest.page.getByRole('status', { name: 'New message' })).toBeVisible()
  await say(guest, 'cheer up')
  for (const { page } of [host, guest])
    await expect(page.getByRole('log').locator('span')).toHaveText(['was <b>sad</b>', 'cheer up'])
  await button(host, 'Close').click()

  await openTab(guest, 'Shared data')
  const grid = row(guest, 'distributed_db', 'array').getByRole('cell').first()
  const before = await grid.innerText()
  await host.steer('Up')
  await waitForPlayerAt('A', CORNER.topLeft, host, guest)
  await expect(grid).not.toHaveText(before)
  await expect(grid).toHaveText(guest.lastFrame.grid)
  await expect(guest.board).toHaveAttribute('data-phase', 'playing')
})

test('a backup merges in, and a bad file changes nothing', async ({ server, newDevice }) => {
  const [alice, bob] = [await newDevice(), await newDevice()]
  await pair(alice, bob, server.origin)
  await addNote(alice, 'lost', 'crème 🍮')
  await addNote(alice, 'edited', 'before')
  const sheet = await openTab(alice, 'Backup')
  const [download] = await Promise.all([
    alice.page.waitForEvent('download'),
    button(alice, 'Save a backup').click(),
  ])
  const json = await readFile(await download.path(), 'utf8')
  const profile = await alice.page.evaluate(() => localStorage.getItem('tandem.profile'))
  const [{ secret, invite }] = JSON.parse(profile!).partners
  for (const token of [secret, invite]) expect(json).not.toContain(token)

  await openTab(alice, 'Shared data')
  await button(alice, 'Delete lost').click()
  await editNote(alice, 'edited', 'after')

  async function restore(buffer: Buffer): Promise<void> {
    await openTab(alice, 'Backup')
    const [chooser] = await Promise.all([
      alice.page.waitForEvent('filechooser'),
      button(alice, 'Restore from a file').click(),
    ])
    await chooser.setFiles({ name: 'backup.json', mimeType: 'application/json', buffer })
  }

  await restore(Buffer.from(json.replace('"value": "before"', '"base64": "?"')))
  await expect(sheet.getByRole('alert')).toContainText('entries.0: Its bytes are not base64')
  await openTab(alice, 'Shared data')
  await expect(sheet.getByRole('rowheader')).toHaveText(['edited'])

  await restore(Buffer.from(`\uFEFF${json.replaceAll('\n', '\r\n')}`, 'utf16le'))
  await expect(sheet.getByRole('status')).toHaveText('Restored 1 entry.')
  await openTab(bob, 'Shared data')
  await expect(row(bob, 'notes', 'lost')).toContainText('crème 🍮')
  await expect(row(bob, 'notes', 'edited')).toContainText('after')
})

test('a wiped device that is reconnected gets its data and its place back @slow', async ({
  server,
  newDevice,
}) => {
  const [alice, bob, wiped] = [await newDevice(), await newDevice(), await newDevice()]
  await pair(alice, bob, server.origin)
  await addNote(bob, 'mine', 'from before')
  await say(bob, 'hello')
  await expect((await openTab(alice, 'Chat')).getByRole('log')).toContainText('hello')
  await addNote(alice, 'hers', 'kept')
  await expect(row(alice, 'notes', 'mine')).toBeVisible()
  await bob.page.goto('about:blank')

  await button(alice, 'Close').click()
  await alice.page.getByRole('link', { name: 'Reconnect' }).click()
  await wiped.open(await alice.page.getByTestId('invite-link').inputValue())
  await expect((await openTab(wiped, 'Chat')).getByRole('log')).toHaveText('Youhello')

  await wiped.page.reload()
  await openTab(wiped, 'Shared data')
  await expect(row(wiped, 'notes', 'hers')).toContainText('kept')
  await editNote(wiped, 'mine', 'still mine')
  await openTab(alice, 'Shared data')
  await expect(row(alice, 'notes', 'mine')).toContainText('still mine')
  for (const device of [alice, wiped]) await button(device, 'Close').click()
  await startMaze(alice, wiped, 0)
})
