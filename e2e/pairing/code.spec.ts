import { invite } from '../harness/pairing.ts'
import { expect, test } from '../harness/test.ts'

test('a typed code pairs once the inviter confirms the symbols', async ({ server, newDevice }) => {
  const [inviter, joiner] = [await newDevice(), await newDevice()]
  const link = await invite(inviter, server.origin)
  const code = inviter.page.getByTestId('invite-code')
  await expect(code).toHaveText(/\d{3} \d{3}/)

  await joiner.open(`${server.origin}/#/enter`)
  await joiner.page.getByLabel('Six-digit code or link').fill(await code.innerText())
  await joiner.page.getByRole('button', { name: 'Join' }).click()

  const symbols = ({ page }: typeof joiner) =>
    page.getByRole('list', { name: 'Check symbols' }).getByRole('listitem')
  await expect(symbols(joiner)).toHaveCount(5)
  await expect(symbols(inviter)).toHaveText(await symbols(joiner).allTextContents())
  await inviter.page.getByRole('button', { name: 'Yes, pair' }).click()
  for (const { page } of [inviter, joiner]) await expect(page.getByTestId('seat-A')).toBeVisible()

  const latecomer = await newDevice()
  await latecomer.open(link)
  await expect(latecomer.page.getByRole('alert')).toContainText('already been used')
})

test('a pasted link pairs by its token, whatever address it names', async ({ server, newDevice }) => {
  const [inviter, joiner] = [await newDevice(), await newDevice()]
  const { hash } = new URL(await invite(inviter, server.origin))

  await joiner.open(`${server.origin}/#/enter`)
  await joiner.page
    .getByLabel('Six-digit code or link')
    .fill(`Play? ${server.origin}/elsewhere/?a=1${hash}?b=2`)
  await joiner.page.keyboard.press('Enter')

  await expect(joiner.page.getByTestId('seat-A')).toBeVisible()
  expect(joiner.page.url()).not.toContain('elsewhere')
})

test('a quick match pairs two strangers under made-up names', async ({ server, newDevice }) => {
  const [alice, bob] = [await newDevice(), await newDevice()]
  await alice.open(server.origin)
  await alice.page.getByLabel('Your name').fill('Alice Private')
  await alice.page.keyboard.press('Enter')
  await alice.open(`${server.origin}/#/quick`)
  const madeUp = /as (\w+ \w+)\./.exec(await alice.page.getByText('You appear as').innerText())?.[1]
  await bob.open(`${server.origin}/#/quick`)

  for (const { linkStatus } of [alice, bob]) await expect(linkStatus).toHaveAttribute('data-path', 'relay')
  await expect(bob.page.getByRole('main')).toContainText(String(madeUp))
  await expect(bob.page.getByRole('main')).not.toContainText('Alice Private')
})

test('neither phone is left at the symbols when the other reloads @slow', async ({ server, newDevice }) => {
  const [inviter, joiner] = [await newDevice(), await newDevice()]
  const confirm = inviter.page.getByRole('button', { name: 'Yes, pair' })
  async function typeCode() {
    await joiner.page
      .getByLabel('Six-digit code or link')
      .fill(await inviter.page.getByTestId('invite-code').innerText())
    await joiner.page.keyboard.press('Enter')
    await expect(confirm).toBeVisible()
  }
  await invite(inviter, server.origin)
  await joiner.open(`${server.origin}/#/enter`)
  await typeCode()
  await joiner.page.reload()
  await expect(confirm).toBeHidden()

  await typeCode()
  await inviter.page.reload()
  await joiner.page.getByRole('button', { name: 'Enter a code again' }).click()
  await typeCode()
  await confirm.click()
  await expect(joiner.page.getByTestId('seat-A')).toBeEnabled()
})

test('two tabs of one browser do not both look for a stranger', async ({ server, phone }) => {
  await phone.page.getByTestId('quick').click()
  await expect(phone.page.getByText('You appear as')).toBeVisible()
  const tab = await phone.page.context().newPage()
  await tab.goto(`${server.origin}/#/quick`)
  await expect(tab.getByRole('alert')).toContainText('Open in another tab')
})
