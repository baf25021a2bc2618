import type { Device } from '../harness/device.ts'
import { invite, pair } from '../harness/pairing.ts'
import { expect, test } from '../harness/test.ts'

/** The screen names the problem, and its way onward ends where a new invite can be had. */
async function expectProblem({ page }: Device, message: RegExp): Promise<void> {
  await expect(page.getByRole('alert')).toContainText(message)
  const main = page.getByRole('main')
  await main.getByRole('button').or(main.getByRole('link')).last().click()
  await expect(page.getByTestId('invite').or(page.getByTestId('invite-link'))).toBeVisible()
}

test('a spent invite says so and leaves the pair alone', async ({ server, newDevice }) => {
  const [inviter, joiner, latecomer] = [await newDevice(), await newDevice(), await newDevice()]
  const link = await pair(inviter, joiner, server.origin)

  await latecomer.open(link)

  await expect(latecomer.page.getByRole('link', { name: 'Send my own invite' })).toHaveCount(0)
  await expectProblem(latecomer, /already been used.*Add a person/)
  for (const device of [inviter, joiner])
    await expect(device.linkStatus).toHaveAttribute('data-path', 'direct')
})

const DAMAGED_INVITES = [
  { problem: 'cut off', damage: (link: string) => link.slice(0, -8) },
  {
    problem: 'garbled',
    damage: (link: string) => link.slice(0, -8) + (link.at(-8) === 'a' ? 'b' : 'a') + link.slice(-7),
  },
]

for (const { problem, damage } of DAMAGED_INVITES) {
  test(`a ${problem} invite says so, and the whole one still works`, async ({ server, newDevice }) => {
    const [inviter, joiner] = [await newDevice(), await newDevice()]
    const link = await invite(inviter, server.origin)

    await joiner.open(damage(link))
    await expectProblem(joiner, new RegExp(problem))

    await joiner.open(link)
    await expect(joiner.page.getByTestId('seat-A')).toBeVisible()
  })
}

test('two friends invited in turn get a link each, and a third link can be withdrawn', async ({
  server,
  newDevice,
}) => {
  const [inviter, friend] = [await newDevice(), await newDevice()]
  const { page } = inviter
  const links = []
  for (let count = 0; count < 3; count++) links.push(await invite(inviter, server.origin))
  await page.reload()
  await expect(page.getByTestId('invite-link')).toHaveValue(links[2])
  await page.getByRole('link', { name: 'Home' }).click()
  await page.getByText('3 open invites').click()
  await page.getByRole('button', { name: 'Withdraw' }).first().click()

  await friend.open(links[2])
  await expectProblem(friend, /withdrawn/)
  for (const [at, joiner] of [friend, await newDevice()].entries()) {
    await joiner.open(links[at])
    await expect(page.getByTestId('partner')).toHaveCount(at + 1)
  }
  await expect(page.getByTestId('open-invites')).toHaveCount(0)
})

test('a link that nobody answers says what to do after a minute @slow', async ({ server, newDevice }) => {
  const [inviter, joiner] = [await newDevice(), await newDevice()]
  const link = await invite(inviter, server.origin)
  await inviter.page.close()
  await joiner.useFakeClock()
  await joiner.open(link)
  await expect(joiner.page.getByRole('alert')).toContainText('No answer', { timeout: 15_000 })
  await joiner.page.clock.fastForward(61_000)
  await expectProblem(joiner, /seems to have ended.*Add a person/)
})
