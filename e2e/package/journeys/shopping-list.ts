import type { Page } from '@playwright/test'
import { expect, type Visit } from '../examples.ts'

const press = (page: Page, name: string) => page.getByRole('button', { name }).click()
const row = (page: Page, name: string) => page.getByRole('group', { name })
const symbolsOn = (page: Page) =>
  page.getByRole('img').evaluateAll((all) => all.map(({ ariaLabel }) => ariaLabel))

async function add(page: Page, name: string): Promise<void> {
  await page.getByLabel('New item').fill(name)
  await press(page, 'Add')
  await row(page, name).waitFor()
}

/** Three phones pair, change one item at once, and then one is removed and one signs out. */
export async function journey(visit: Visit): Promise<void> {
  async function phone(name: string, url?: string): Promise<Page> {
    const page = await visit(url)
    page.on('dialog', (dialog) => void dialog.accept())
    await page.getByLabel('This one').fill(name)
    await page.getByLabel('This one').blur()
    return page
  }

  const ann = await phone('Kitchen')
  await add(ann, 'Milk')
  await press(ann, 'Invite by link')
  const bo = await phone('Car', await ann.getByLabel('Invite link').inputValue())
  await press(bo, 'Join')
  await row(bo, 'Milk').waitFor()

  const cy = await phone('Office')
  await add(cy, 'Tea')
  await press(bo, 'Invite by code')
  await cy.getByLabel('Link or code').fill(await bo.getByLabel('Code', { exact: true }).innerText())
  await press(cy, 'Join')
  for (const page of [bo, cy]) await expect(page.getByRole('img')).toHaveCount(5)
  expect(await symbolsOn(cy)).toEqual(await symbolsOn(bo))
  await press(bo, 'They match')
  const all = [ann, bo, cy]
  for (const page of all) for (const name of ['Milk', 'Tea']) await row(page, name).waitFor()

  // Each phone changes the list while the others are closed and it cannot reach the mailbox, so none sees another's change.
  const home = ann.url()
  await Promise.all(all.map(leave))
  for (const page of all) {
    await page.context().route('**/mailbox/**', (route) => route.abort())
    await page.goto(home)
    await expect(row(page, 'Milk').locator('data')).toHaveText('1')
    await row(page, 'Milk').getByRole('button', { name: 'More' }).click()
    if (page === bo) await row(page, 'Milk').getByRole('checkbox').check()
    await page.getByText('not delivered yet').waitFor()
    await leave(page)
    await page.context().unrouteAll()
  }
  // Never open together, they meet through the mailbox.
  for (const page of all) {
    await page.goto(home)
    await row(page, 'Milk').waitFor()
    await page.getByText('✓ Delivered').waitFor()
    if (page !== cy) await page.goto('about:blank')
  }
  for (const page of [cy, bo, ann]) {
    if (page !== cy) await page.goto(home)
    await expect(row(page, 'Milk').locator('data')).toHaveText('4')
    await expect(row(page, 'Milk').getByRole('checkbox')).toBeChecked()
  }

  await row(ann, 'Office').getByRole('button', { name: 'Remove' }).click()
  await cy.getByText('This phone was removed').waitFor()
  await add(ann, 'Cake')
  await row(bo, 'Cake').waitFor()
  await expect(row(bo, 'Office')).toHaveCount(0)
  await expect(row(cy, 'Cake')).toHaveCount(0)

  await press(bo, 'Clear ticked items')
  await expect(row(ann, 'Milk')).toHaveCount(0)
  await expect(row(ann, 'Tea')).toHaveCount(1)

  await press(bo, 'Sign out')
  await expect(bo.getByRole('group')).toHaveCount(0)
  await bo.reload()
  await add(bo, 'Soap')
  await expect(bo.getByRole('group')).toHaveCount(1)
  await expect(row(ann, 'Car')).toContainText('away')
}

async function leave(page: Page): Promise<void> {
  await page.evaluate(untilStored)
  await page.goto('about:blank')
}

/** A transaction that reads waits for those that were writing. */
async function untilStored(): Promise<void> {
  for (const { name } of await indexedDB.databases()) {
    const db: IDBDatabase = await new Promise((resolve) => {
      const request = indexedDB.open(name)
      request.addEventListener('success', () => resolve(request.result))
    })
    const reading = db.transaction([...db.objectStoreNames])
    reading.objectStore(db.objectStoreNames[0]).count()
    await new Promise((resolve) => reading.addEventListener('complete', resolve))
    db.close()
  }
}
