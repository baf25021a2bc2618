import type { Device } from '../harness/device.ts'
import { pair, roomsOf } from '../harness/pairing.ts'
import { expect, test } from '../harness/test.ts'

const goHome = ({ page }: Device) => page.getByRole('link', { name: 'Home' }).click()
const rowOf = ({ page }: Device) => page.getByTestId('partner')
const storesOf = ({ page }: Device) =>
  page.evaluate(async () =>
    (await indexedDB.databases()).filter(({ name }) => name!.startsWith('tandem-store:')),
  )

test('the home screen tells waiting from online from offline, and does not count as the lobby @slow', async ({
  server,
  newDevice,
}) => {
  const [alice, bob] = [await newDevice(), await newDevice()]
  await pair(alice, bob, server.origin)
  await goHome(alice)
  await expect(rowOf(alice)).toHaveAttribute('data-presence', 'waiting')
  await expect(bob.page.getByTestId('no-path')).toContainText('is on the home screen')
  await expect(bob.linkStatus).toHaveAttribute('data-path', 'none')
  await expect(bob.page.getByTestId('seat-A')).toBeDisabled()

  await goHome(bob)
  for (const device of [alice, bob]) await expect(rowOf(device)).toHaveAttribute('data-presence', 'online')
  for (const device of [alice, bob]) await rowOf(device).getByRole('link').click()
  await expect(alice.linkStatus).toHaveAttribute('data-path', 'direct')

  await goHome(alice)
  await expect(rowOf(alice)).toHaveAttribute('data-presence', 'waiting')
  await bob.page.close()
  await expect(rowOf(alice)).toHaveAttribute('data-presence', 'offline')
})

test('a name given here outlasts theirs, and forgetting erases the pairing', async ({
  server,
  newDevice,
}) => {
  const [alice, bob] = [await newDevice(), await newDevice()]
  const { page } = alice
  await pair(alice, bob, server.origin)
  for (const device of [alice, bob]) await goHome(device)
  await page.getByRole('button', { name: /^Rename or forget/ }).click()
  await page.getByLabel('Their name on this device').fill('Grandpa')
  await page.keyboard.press('Enter')
  await bob.page.getByLabel('Your name').fill('Robert')
  await bob.page.keyboard.press('Enter')
  for (const device of [alice, bob]) await rowOf(device).getByRole('link').click()
  await expect
    .poll(() => roomsOf(alice))
    .toMatchObject([{ people: expect.arrayContaining([expect.objectContaining({ name: 'Robert' })]) }])
  await expect(page.getByText('Grandpa', { exact: true })).toBeVisible()
  await goHome(alice)

  for (const answer of ['Keep', 'Forget and erase']) {
    expect(await storesOf(alice)).not.toEqual([])
    await page.getByRole('button', { name: 'Rename or forget Grandpa' }).click()
    await page.getByRole('button', { name: 'Forget…' }).click()
    await page.getByRole('button', { name: answer }).click()
  }
  await expect(rowOf(alice)).toHaveCount(0)
  await expect.poll(() => roomsOf(alice)).toEqual([])
  expect(await storesOf(alice)).toEqual([])
  await expect(bob.page.getByText('Nobody else is in this room')).toBeVisible()
})

test('a stranger gets games and reactions over the relay, and is erased afterwards @slow', async ({
  server,
  newDevice,
}) => {
  const [alice, bob] = [await newDevice(), await newDevice()]
  for (const device of [alice, bob]) {
    await device.page.addInitScript(() => {
      window.RTCPeerConnection = new Proxy(RTCPeerConnection, {
        construct() {
          throw new Error('A direct link would reveal this address')
        },
      })
    })
    await device.open(server.origin)
    await device.page.getByTestId('quick').click()
  }
  const { page } = alice
  await expect(alice.linkStatus).toHaveText(/^Relayed \d+ ms$/)
  await expect(bob.page.getByText((await roomsOf(alice))[0].people[0].name)).toBeVisible()
  await expect(page.getByRole('button', { name: /Chat|Notes|People/ })).toHaveCount(0)
  await page.getByRole('button', { name: 'React' }).click()
  await page.getByRole('button', { name: 'Wow' }).click()
  await expect(bob.page.getByText(/: Wow/)).toBeVisible()
  await page.getByTestId('pick-puzzle').click()
  await expect(page.locator('.puzzle-picker')).toBeVisible()
  await expect(page.locator('input[type=file]')).toHaveCount(0)

  await goHome(alice)
  await bob.page.getByRole('link', { name: 'Find someone else' }).click()
  for (const device of [alice, bob]) {
    await expect.poll(() => roomsOf(device)).toEqual([])
    expect(await storesOf(device)).toEqual([])
  }
  await bob.page.goBack()
  await expect(bob.page.getByTestId('invite')).toBeVisible()
})

test('the seats are in sight for every game on a phone held sideways @slow', async ({
  server,
  newDevice,
}) => {
  const [alice, bob] = [await newDevice(), await newDevice()]
  const { page } = alice
  await pair(alice, bob, server.origin)
  await page.setViewportSize({ width: 740, height: 360 })
  const picks = await page.getByTestId(/^pick-/).all()
  expect(picks).not.toEqual([])
  for (const pick of picks) {
    await pick.click()
    await page.evaluate(() => scrollTo(0, 0))
    for (const seat of ['A', 'B']) await expect(page.getByTestId(`seat-${seat}`)).toBeInViewport({ ratio: 1 })
  }
})
