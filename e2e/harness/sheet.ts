import { expect, type Locator } from '@playwright/test'
import type { Device } from './device.ts'

export function button({ page }: Device, name: string): Locator {
  return page.getByRole('button', { name, exact: true })
}

/** From the pairing screen, a match or another tab of the sheet. Returns the sheet. */
export async function openTab(device: Device, name: 'Chat' | 'Shared data' | 'Backup'): Promise<Locator> {
  const sheet = device.page.getByRole('dialog')
  if (!(await sheet.isVisible())) await device.page.getByRole('button', { name: /^Chat/ }).click()
  await sheet.getByRole('button', { name, exact: true }).click()
  return sheet
}

export function row({ page }: Device, store: string, key: string): Locator {
  const header = page.getByRole('rowheader', { name: key, exact: true })
  return page.getByRole('table', { name: store, exact: true }).getByRole('row').filter({ has: header })
}

export async function addNote(device: Device, name: string, text: string): Promise<void> {
  await openTab(device, 'Shared data')
  await button(device, 'Add a note').click()
  await device.page.getByRole('textbox', { name: 'Name' }).fill(name)
  await saveNote(device, text)
  await expect(button(device, `Edit ${name}`)).toBeVisible()
}

export async function editNote(device: Device, name: string, text: string): Promise<void> {
  await button(device, `Edit ${name}`).click()
  await saveNote(device, text)
}

async function saveNote(device: Device, text: string): Promise<void> {
  await device.page.getByRole('textbox', { name: 'Text or link' }).fill(text)
  await button(device, 'Save').click()
}

export async function say(device: Device, text: string): Promise<void> {
  const sheet = await openTab(device, 'Chat')
  await sheet.getByRole('textbox').pressSequentially(`${text}\n`)
}
