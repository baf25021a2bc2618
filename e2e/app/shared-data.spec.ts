import type { Device } from '../harness/device.ts'
import { CORNER, waitForPlayerAt } from '../harness/maze.ts'
import { openPaired, pair, startMaze } from '../harness/pairing.ts'
import {
  addNote,
  button,
  chooseBackup,
  editNote,
  field,
  message,
  note,
  openTab,
  row,
  say,
} from '../harness/sheet.ts'
import { expect, test } from '../harness/test.ts'

const MARKUP = '<img src=x onerror=alert(1)> javascript:alert(1)'

/** Returns the way back. */
async function goAway(device: Device): Promise<() => Promise<void>> {
  const address = device.page.url()
  await device.page.goto('about:blank')
  return () => device.open(address)
}

test('notes stay plain text, anyone edits them, and edits made apart are all kept', async ({
  server,
  newDevice,
}) => {
  const [ann, ben] = [await newDevice(), await newDevice()]
  await openPaired(ann, ben, server.origin)
  await addNote(ann, '__proto__', `${MARKUP} ${server.origin}/healthz.`)
  await addNote(ann, 'list', 'milk')
  await addNote(ann, 'old', 'to be deleted')
  await expect(note(ann, 'list')).toContainText(/You · \d+:\d\d/)
  await ann.page.getByRole('searchbox').fill('you')
  await expect(ann.page.getByRole('article')).toHaveCount(0)
  await ann.page.getByRole('searchbox').clear()

  const sheet = await openTab(ben, 'Notes')
  await expect(note(ben, 'old')).toBeVisible()
  const odd = note(ben, '__proto__')
  await expect(odd).toContainText(MARKUP)
  await expect(odd.getByRole('link')).toHaveAttribute('href', `${server.origin}/healthz`)
  await expect(odd.locator('img')).toHaveCount(0)
  await sheet.getByRole('searchbox').fill('MILK')
  await expect(sheet.getByRole('heading')).toHaveText(['list'])

  const benReturns = await goAway(ben)
  await editNote(ann, 'list', 'oat milk')
  await button(ann, 'Delete old').dblclick()
  await expect(ann.page.getByRole('article')).toHaveCount(2)
  await button(ann, 'Undo').click()
  await expect(ann.page.getByRole('article')).toHaveCount(3)
  await button(ann, 'Delete old').press('Enter')
  await expect(button(ann, 'Undo')).toBeFocused()
  await expect.poll(() => hasStored(ann)).toBe(true)
  const annReturns = await goAway(ann)

  await benReturns()
  await openTab(ben, 'Notes')
  await editNote(ben, 'list', 'bread')
  await expect(note(ben, 'old')).toBeVisible()
  await annReturns()
  await openTab(ann, 'Notes')
  for (const device of [ann, ben]) {
    await expect(note(device, 'list')).toContainText(/both versions are kept.*oat milk.*bread/)
    await expect(note(device, 'old')).toHaveCount(0)
  }
  await ben.page.getByText('Recently deleted (1)').click()
  await button(ben, 'Bring back').click()
  await expect(note(ann, 'old')).toContainText('You · edited by Ben')
})

/** Resolves once IndexedDB has finished what the page had asked of it. */
function hasStored({ page }: Device): Promise<boolean> {
  return page.evaluate(async () => {
    for (const { name } of await indexedDB.databases()) {
      if (!name!.endsWith('/notes')) continue
      const opening = indexedDB.open(name!)
      await new Promise((resolve) => (opening.onsuccess = resolve))
      const counting = opening.result.transaction('updates').objectStore('updates').count()
      await new Promise((resolve) => (counting.onsuccess = resolve))
      opening.result.close()
    }
    return true
  })
}

test('what is half written outlasts another tab, Back and a reload, and is never cut', async ({
  server,
  newDevice,
}) => {
  const [ann, ben] = [await newDevice(), await newDevice()]
  await openPaired(ann, ben, server.origin)
  const { page } = ann
  const [input, long] = [page.getByTestId('chat-input'), `${'word '.repeat(500)}end`]
  await openTab(ann, 'Chat')
  await input.fill(long)
  await input.press('Enter')
  await expect(page.getByRole('alert')).toContainText('Shorten this by 503')
  await openTab(ann, 'Notes')
  await button(ann, 'Add a note').click()
  await field(ann, 'Title').fill('Essay')
  await field(ann, 'Text or link').fill(long)

  for (const interrupt of [async () => {}, () => page.goBack(), () => page.reload()]) {
    await interrupt()
    await openTab(ann, 'Chat')
    await expect(input).toHaveValue(long)
    await openTab(ann, 'Notes')
    await expect(field(ann, 'Text or link')).toHaveValue(long)
  }
  await button(ann, 'Save').click()
  await openTab(ben, 'Notes')
  await expect(note(ben, 'Essay')).toContainText(long)
  await openTab(ann, 'Chat')
  await expect(page.getByTestId('chat-message')).toHaveCount(0)
})

test('the chat says where a message is, and counts it as read only on a visible page', async ({
  server,
  newDevice,
}) => {
  const [ann, ben] = [await newDevice(), await newDevice()]
  await openPaired(ann, ben, server.origin)
  const benReturns = await goAway(ben)
  await say(ann, 'see www.a.example')
  await expect(message(ann, 'see').getByRole('link')).toHaveAttribute('href', 'https://www.a.example')
  await expect(ann.page.getByText('waits on this device until you are both online')).toBeVisible()
  await expect(message(ann, 'see')).toHaveAttribute('data-state', 'waiting')
  await benReturns()
  await expect(message(ann, 'see')).toHaveAttribute('data-state', 'delivered')

  const input = ann.page.getByTestId('chat-input')
  await input.fill(`tall${'\n.'.repeat(60)}`)
  await input.dispatchEvent('keydown', { key: 'Enter', isComposing: true })
  await expect(input).toHaveValue(/^tall/)
  await input.press('Enter')
  await message(ann, 'see').scrollIntoViewIfNeeded()
  await say(ann, 'last')
  await expect(message(ann, 'last')).toBeInViewport()

  const unread = ben.page.getByRole('status', { name: 'New message' })
  await ben.page.evaluate(() =>
    Object.defineProperty(document, 'hidden', { value: true, configurable: true }),
  )
  await openTab(ben, 'Chat')
  await expect(message(ben, 'last')).toBeVisible()
  await openTab(ben, 'Notes')
  await expect(unread).toBeVisible()
  await ben.page.evaluate(() => Reflect.deleteProperty(document, 'hidden'))
  await openTab(ben, 'Chat')
  await openTab(ben, 'Notes')
  await expect(unread).toBeHidden()
})

test('a chat of thousands draws its newest, unfolds, and says where it was cut @slow', async ({ phone }) => {
  const { page } = phone
  const author = 'a1'.repeat(12)
  const entries = Array.from({ length: 5499 }, (_, n) => ({
    store: 'chat',
    key: `message/${author}/${n}`,
    time: 1e12,
    value: { author, order: n, time: 1e12, to: [], text: `number ${n}` },
  }))
  entries.push({ store: 'chat', key: `got/${'b2'.repeat(12)}/phone`, time: 1e12, value: { [author]: 5499 } })
  const people = [
    { id: author, name: 'Ann' },
    { id: 'b2'.repeat(12), name: 'Ben' },
  ]
  await page.getByTestId('settings').click()
  await page.getByRole('link', { name: 'Restore a backup' }).click()
  await chooseBackup(
    phone,
    Buffer.from(JSON.stringify({ kind: 'tandem-backup', format: 2, room: '', people, entries })),
  )
  await button(phone, 'Restore').click()
  await page.getByRole('link', { name: 'Open the room' }).click()
  await say(phone, 'one more')
  const texts = page.getByTestId('chat-message').locator('span')
  await expect(texts.last()).toHaveText('one more')
  await expect(texts).toHaveCount(200)

  const earlier = page.locator('.chat-history > button', { hasText: 'Show earlier' })
  for (let hidden = 4800; hidden > 0; hidden -= 200) await earlier.dispatchEvent('click')
  await expect(page.getByText('A chat keeps its last 5,000')).toBeVisible()
  await expect(texts.first()).toHaveText('number 500')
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
    await expect(page.getByTestId('chat-message').locator('span')).toHaveText(['was <b>sad</b>', 'cheer up'])
  await button(host, 'Close').click()

  await openTab(guest, 'Inspector')
  const grid = row(guest, 'distributed_db', 'array').getByRole('cell').first()
  const before = await grid.innerText()
  await host.steer('Up')
  await waitForPlayerAt('A', CORNER.topLeft, host, guest)
  await expect(grid).not.toHaveText(before)
  await expect(grid).toHaveText(guest.lastFrame.grid)
  await expect(guest.board).toHaveAttribute('data-phase', 'playing')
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
  await expect(note(alice, 'mine')).toBeVisible()
  await bob.page.goto('about:blank')

  await button(alice, 'Close').click()
  await alice.page.getByRole('link', { name: 'Reconnect' }).click()
  await wiped.open(await alice.page.getByTestId('invite-link').inputValue())
  await openTab(wiped, 'Chat')
  await expect(message(wiped, 'hello')).toHaveText(/^Youhello/)

  await wiped.page.reload()
  await openTab(wiped, 'Notes')
  await expect(note(wiped, 'hers')).toContainText('kept')
  await expect(note(wiped, 'mine')).toContainText('You · ')
  await editNote(wiped, 'mine', 'still mine')
  await openTab(alice, 'Notes')
  await expect(note(alice, 'mine')).toContainText('still mine')
  for (const device of [alice, wiped]) await button(device, 'Close').click()
  await startMaze(alice, wiped, 0)
})
