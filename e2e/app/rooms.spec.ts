import { createSecret } from '../../src/entries/index.ts'
import type { Device } from '../harness/device.ts'
import { openPaired, pair, startMaze } from '../harness/pairing.ts'
import { button, say } from '../harness/sheet.ts'
import { expect, testWithMailbox as test } from '../harness/test.ts'
import { gzippedBytes, HOME_SCREEN_LIMIT_BYTES } from '../harness/weight.ts'

const goHome = ({ page }: Device) => page.getByRole('link', { name: 'Home' }).click()
const rowOf = ({ page }: Device) => page.getByTestId('partner')
const linkOf = ({ page }: Device) => page.getByTestId('invite-link').inputValue()

async function named(device: Device, origin: string, name: string): Promise<Device> {
  await device.open(origin)
  await device.page.getByLabel('Your name').fill(name)
  await device.page.keyboard.press('Enter')
  return device
}

test('a third person is added and removed, and the room goes on', async ({ server, newDevice }) => {
  const [ann, ben, cy] = [await newDevice(), await newDevice(), await newDevice()]
  await openPaired(ann, ben, server.origin)
  await say(ann, 'Before Cy')
  await button(ann, 'Close').click()
  await named(cy, server.origin, 'Cy')
  await ben.page.getByTestId('add-person').click()
  await expect(ben.page.getByText('will see its chat and notes')).toBeVisible()
  await cy.open(await linkOf(ben))
  await cy.page.getByTestId('open-chat').click()
  await expect(cy.page.getByTestId('chat-message')).toContainText(['Before Cy'])
  for (const { page } of [ann, ben])
    await expect(page.getByRole('list', { name: 'People' }).getByRole('listitem')).toHaveCount(3)

  await button(ann, 'People').click()
  await button(ann, 'Options for Cy').click()
  await button(ann, 'Remove from the room…').click()
  await button(ann, 'Remove').dblclick()
  await expect(cy.page.getByText('This device was removed from the room.')).toBeVisible()
  await say(ann, 'After Cy')
  await goHome(ben)
  await expect(rowOf(ben)).toContainText('Play with Ann')
  await expect(rowOf(ben).getByTestId('unread')).toContainText('2 new messages')
  await expect(cy.page.getByTestId('chat-message')).toContainText(['Before Cy'])
  await expect(cy.page.getByText('After Cy')).toHaveCount(0)
})

test('someone who is in another room is known to be busy, and is told who is waiting @slow', async ({
  server,
  newDevice,
}) => {
  const [ann, ben, cy] = [await newDevice(), await newDevice(), await newDevice()]
  await openPaired(ann, ben, server.origin)
  await goHome(ben)
  await pair(ann, await named(cy, server.origin, 'Cy'), server.origin)
  await startMaze(ann, cy, 0)
  await expect(rowOf(ben)).toContainText('Playing with someone else')
  await rowOf(ben).getByRole('link').click()
  await expect(ben.page.getByTestId('no-path')).toContainText('someone else')
  const notice = ann.page.getByRole('link', { name: 'Ben is waiting for you' })
  const [above, below] = [await ann.page.getByTestId('open-chat').boundingBox(), await notice.boundingBox()]
  expect(below.y).toBeGreaterThanOrEqual(above.y + above.height)
  await notice.click()
  await expect(ben.page.getByTestId('seat-A')).toBeEnabled()
})

test('a partner who simply returns during Reconnect is met, and the link ends @slow', async ({
  server,
  newDevice,
}) => {
  const [ann, ben, eve] = [await newDevice(), await newDevice(), await newDevice()]
  await openPaired(ann, ben, server.origin)
  const address = ben.page.url()
  await ben.page.goto('about:blank')
  await ann.page.getByRole('link', { name: 'Reconnect' }).click()
  const link = await linkOf(ann)
  await ben.open(address)
  for (const { page } of [ann, ben]) await expect(page.getByTestId('seat-A')).toBeEnabled()
  await eve.open(link)
  await expect(eve.page.getByRole('alert')).toContainText('already been used')
})

test('a home screen with 20 rooms is light, has one socket, and asks for lasting storage @slow', async ({
  server,
  newDevice,
}) => {
  const { page } = await newDevice().then(
    async (device) => (await device.open(`${server.origin}/healthz`), device),
  )
  const partners = Array.from({ length: 20 }, (_, at) => ({
    id: `partner-${at}`,
    name: `Friend ${at}`,
    secret: createSecret(),
    invite: 'spent',
  }))
  const profile = { format: 1, deviceId: 'own-device', name: 'Ann', partners, invites: [] }
  await page.evaluate((text) => localStorage.setItem('tandem.profile', text), JSON.stringify(profile))
  await page.addInitScript(() => {
    navigator.storage.persist = async () => Boolean((document.documentElement.dataset.askedToPersist = 'yes'))
    // What had been asked for when the screen first showed.
    new MutationObserver((_changes, observer) => {
      if (!document.querySelector('[data-testid="partner"]')) return
      observer.disconnect()
      Reflect.set(
        window,
        'firstFiles',
        performance.getEntriesByType('resource').map(({ name }) => name),
      )
    }).observe(document, { childList: true, subtree: true })
  })
  const sockets: string[] = []
  page.on('websocket', (socket) => sockets.push(socket.url()))
  await page.goto(server.origin)
  await expect(page.locator('[data-testid="partner"][data-presence="offline"]')).toHaveCount(20)

  expect(sockets).toHaveLength(1)
  await expect(page.locator('html')).toHaveAttribute('data-asked-to-persist', 'yes')
  const urls: string[] = (await page.evaluate(() => Reflect.get(window, 'firstFiles'))).filter((url) =>
    url.endsWith('.js'),
  )
  const scripts = await Promise.all(urls.map(async (url) => ({ url, text: await (await fetch(url)).text() })))
  expect(scripts).not.toEqual([])
  expect(gzippedBytes(scripts)).toBeLessThanOrEqual(HOME_SCREEN_LIMIT_BYTES)
})
