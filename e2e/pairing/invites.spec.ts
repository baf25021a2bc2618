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

  await expectProblem(latecomer, /already been used/)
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
