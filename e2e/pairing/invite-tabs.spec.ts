import type { Page } from '@playwright/test'
import type { Device } from '../harness/device.ts'
import { invite, startMaze } from '../harness/pairing.ts'
import { expect, test } from '../harness/test.ts'

/** Resolves once the tab hears from the server, which before any pairing only an invite makes it do. */
async function openAnsweringTab({ page }: Device, url: string): Promise<Page> {
  const tab = await page.context().newPage()
  const answering = tab.waitForEvent('websocket').then((socket) => socket.waitForEvent('framereceived'))
  await tab.goto(url)
  await answering
  return tab
}

async function expectToPlay(host: Device, guest: Device): Promise<void> {
  for (const { linkStatus } of [host, guest]) await expect(linkStatus).toHaveAttribute('data-path', 'direct')
  await startMaze(host, guest, 0)
  await guest.waitForFrame('a few ticks', ({ tick }) => tick > 2)
}

const seat = ({ page }: Device) => page.getByTestId('seat-A')
const refusal = ({ page }: Device) => page.getByRole('alert')

/** Waits until each has been let in or turned away, and returns those that were let in. */
async function admitted(joiners: Device[]): Promise<Device[]> {
  for (const joiner of joiners) await expect(seat(joiner).or(refusal(joiner))).toBeVisible()
  const seated = await Promise.all(joiners.map((joiner) => seat(joiner).isVisible()))
  return joiners.filter((_, index) => seated[index])
}

test('a link pairs beside other tabs of the inviter, and a third device is refused', async ({
  server,
  newDevice,
}) => {
  const [inviter, joiner, latecomer] = [await newDevice(), await newDevice(), await newDevice()]
  const link = await invite(inviter, server.origin)
  const tabs = [
    await openAnsweringTab(inviter, server.origin),
    await openAnsweringTab(inviter, server.origin),
  ]

  await joiner.open(link)
  await expectToPlay(inviter, joiner)

  await latecomer.open(link)
  await expect(refusal(latecomer)).toContainText('already been used')
  for (const tab of tabs) await expect(tab.getByTestId('partner')).toHaveCount(1)
})

test('of two devices that bring one link at once, two tabs let in one', async ({ server, newDevice }) => {
  const [inviter, ...joiners] = [await newDevice(), await newDevice(), await newDevice()]
  const link = await invite(inviter, server.origin)
  const tab = await openAnsweringTab(inviter, server.origin)

  await Promise.all(joiners.map((joiner) => joiner.open(link)))

  const winners = await admitted(joiners)
  expect(winners).toHaveLength(1)
  await expect(tab.getByTestId('partner')).toHaveCount(1)
  await expectToPlay(inviter, winners[0])
})

test('of two codes for one invite, confirmed at once in two tabs, one pairs', async ({
  server,
  newDevice,
}) => {
  const [first, ...joiners] = [await newDevice(), await newDevice(), await newDevice()]
  const link = await invite(first, server.origin)
  const tabs = [first.page, await openAnsweringTab(first, first.page.url())]
  await expect(tabs[1].getByTestId('invite-link')).toHaveValue(link)

  for (const [index, page] of tabs.entries()) {
    const joiner = joiners[index]
    await joiner.open(`${server.origin}/#/enter`)
    await joiner.page
      .getByLabel('Six-digit code or link')
      .fill(await page.getByTestId('invite-code').innerText())
    await joiner.page.keyboard.press('Enter')
    await page.getByRole('button', { name: 'Yes, pair' }).evaluate((button: HTMLElement) => {
      new BroadcastChannel('confirm').addEventListener('message', () => button.click())
    })
  }
  await first.page.evaluate(() => new BroadcastChannel('confirm').postMessage(null))

  const winners = await admitted(joiners)
  expect(winners).toHaveLength(1)
  await tabs[1].close()
  await first.page.reload()
  await expectToPlay(first, winners[0])
})

test('an invite still pairs after the tab that claimed it was closed too soon @slow', async ({
  server,
  newDevice,
}) => {
  const [inviter, joiner] = [await newDevice(), await newDevice()]
  const link = await invite(inviter, server.origin)
  await inviter.page.evaluate(() => {
    const begin = Reflect.get(IDBDatabase.prototype, 'transaction')
    IDBDatabase.prototype.transaction = function (...parameters) {
      const transaction = begin.apply(this, parameters)
      transaction.addEventListener('complete', (event) => {
        if (this.name !== 'tandem-invites') return
        event.stopImmediatePropagation()
        location.replace('about:blank')
      })
      return transaction
    }
  })
  await joiner.open(link)
  await inviter.page.waitForURL('about:blank')
  await joiner.page.goto('about:blank')

  await inviter.open(server.origin)
  await inviter.page.getByText('1 open invite').click()
  await inviter.page.getByRole('link', { name: 'For a new room' }).click()
  await expect(inviter.page.getByTestId('invite-link')).toHaveValue(link)
  await joiner.open(link)
  await expectToPlay(inviter, joiner)
})
