import { expect, type Locator } from '@playwright/test'
import type { Device } from './device.ts'

type Tab = 'Chat' | 'Notes' | 'People' | 'Backup' | 'Inspector'

export function button({ page }: Device, name: string): Locator {
  return page.getByRole('button', { name, exact: true })
}

/** From the room's screen, a match or another tab of the sheet. Returns the sheet. */
export async function openTab(device: Device, name: Tab): Promise<Locator> {
  const { page } = device
  const sheet = page.locator('dialog.sheet')
  if (name === 'Chat' || name === 'Notes') {
    await page.getByTestId(`open-${name.toLowerCase()}`).click()
    return sheet
  }
  // A match has no button for the people's page. The notes lead there without marking the chat as read.
  if (!(await sheet.isVisible())) await page.getByTestId('open-notes').click()
  await page.getByTestId('open-people').click()
  if (name !== 'People') await sheet.getByRole('button', { name, exact: true }).click()
  return sheet
}

/** Of the inspector. */
export function row({ page }: Device, store: string, key: string): Locator {
  const header = page.getByRole('rowheader', { name: key, exact: true })
  return page.getByRole('table', { name: store, exact: true }).getByRole('row').filter({ has: header })
}

/** The cards with that title. */
export function note({ page }: Device, title: string): Locator {
  return page.getByRole('article', { name: title, exact: true })
}

export function field({ page }: Device, name: string): Locator {
  return page.getByRole('textbox', { name, exact: true })
}

export async function addNote(
  device: Device,
  title: string,
  text: string,
  items: string[] = [],
): Promise<void> {
  await openTab(device, 'Notes')
  await button(device, 'Add a note').click()
  await field(device, 'Title').fill(title)
  for (const [at, item] of items.entries()) {
    await button(device, at === 0 ? 'Add a checklist' : 'Add an item').click()
    await field(device, `Item ${at + 1}`).fill(item)
  }
  await saveNote(device, text)
  await expect(note(device, title).first()).toBeVisible()
}

export async function editNote(device: Device, title: string, text: string): Promise<void> {
  await button(device, `Edit ${title}`).click()
  await saveNote(device, text)
}

async function saveNote(device: Device, text: string): Promise<void> {
  await field(device, 'Text or link').fill(text)
  await button(device, 'Save').click()
}

export async function say(device: Device, text: string): Promise<void> {
  await openTab(device, 'Chat')
  await device.page.getByTestId('chat-input').pressSequentially(`${text}\n`)
}

export function message({ page }: Device, text: string): Locator {
  return page.getByTestId('chat-message').filter({ hasText: text })
}

/** On the backup's page, or on the screen that restores with no room. */
export async function chooseBackup(device: Device, file: string | Buffer): Promise<void> {
  const [chooser] = await Promise.all([
    device.page.waitForEvent('filechooser'),
    button(device, 'Restore from a file').click(),
  ])
  await chooser.setFiles(
    typeof file === 'string' ? file : { name: 'backup.json', mimeType: 'application/json', buffer: file },
  )
}
