import { expect, type Visit } from '../examples.ts'

/** Two browsers pair, and play through a reload of each. */
export async function journey(visit: Visit): Promise<void> {
  const left = await visit()
  await left.getByRole('button', { name: 'Invite a friend' }).click()
  const right = await visit(await left.getByLabel('Invite link').inputValue())
  await right.getByRole('button', { name: 'Sit on the right' }).click()
  await left.getByRole('button', { name: 'Sit on the left' }).click()
  await left.getByRole('button', { name: 'Sit on the right: a friend' }).waitFor()
  await left.getByRole('button', { name: 'Start' }).click()

  let knot = 0
  const expectKnot = async () => {
    for (const page of [left, right]) await expect(page.getByLabel('Rope')).toHaveJSProperty('value', knot)
  }
  const pull = async (times: number) => {
    for (let count = 0; count < times; count++, knot++, await expectKnot()) {
      await right.getByRole('heading', { name: 'Pull!' }).waitFor()
      await right.getByRole('button', { name: 'Pull →' }).click()
    }
  }
  for (const page of [left, right]) {
    await pull(3)
    await page.reload()
    await page.getByRole('heading', { name: 'Pull!' }).waitFor()
    await expectKnot()
  }
  await pull(4)
  for (const page of [left, right]) await page.getByRole('heading', { name: 'Right wins' }).waitFor()
}
