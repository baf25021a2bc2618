import { pair } from '../harness/pairing.ts'
import { expect, test } from '../harness/test.ts'

test('after adding a person, one press of Back leads home @slow', async ({ server, newDevice }) => {
  const [ann, ben, cy] = [await newDevice(), await newDevice(), await newDevice()]
  await pair(ann, ben, server.origin)
  await ann.page.getByTestId('add-person').click()
  await cy.open(await ann.page.getByTestId('invite-link').inputValue())
  await expect(ann.page.getByTestId('start')).toBeVisible()
  await ann.page.goBack()
  await expect(ann.page.getByTestId('partner')).toBeVisible()
})
