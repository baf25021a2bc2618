import { readFile } from 'node:fs/promises'
import type { Device } from '../harness/device.ts'
import { openPaired, pair } from '../harness/pairing.ts'
import { addNote, button, chooseBackup, editNote, message, note, openTab } from '../harness/sheet.ts'
import { expect, test } from '../harness/test.ts'

const RELEASE_1 = 'e2e/release-1/samples/backup.json'

test('a backup merges in, and a bad file changes nothing', async ({ server, newDevice }) => {
  const [ann, ben] = [await newDevice(), await newDevice()]
  await openPaired(ann, ben, server.origin)
  for (const title of ['lost', 'edited', 'unwanted']) await addNote(ann, title, 'crème 🍮')
  const sheet = await openTab(ann, 'Backup')
  const [download] = await Promise.all([
    ann.page.waitForEvent('download'),
    button(ann, 'Save a backup').click(),
  ])
  const json = await readFile(await download.path(), 'utf8')
  const { secret } = await ann.page.evaluate(() =>
    JSON.parse(localStorage.getItem(`tandem.room.${'b2'.repeat(12)}`)!),
  )
  expect(json).not.toContain(secret)

  await openTab(ben, 'Notes')
  await button(ben, 'Delete unwanted').click()
  await openTab(ann, 'Notes')
  await expect(note(ann, 'unwanted')).toBeHidden()
  await button(ann, 'Delete lost').click()
  await editNote(ann, 'edited', 'after')

  await openTab(ann, 'Backup')
  await chooseBackup(ann, Buffer.from(json.replace(/"store": "notes"(?![^]*"store": "notes")/, '"store": 1')))
  await expect(sheet.getByRole('alert')).toHaveText('Entry 12 of the backup is damaged. Nothing was changed.')
  await openTab(ann, 'Notes')
  await expect(sheet.getByRole('heading')).toHaveText(['edited'])

  await openTab(ann, 'Backup')
  await chooseBackup(ann, Buffer.from(`\uFEFF${json.replaceAll('\n', '\r\n')}`, 'utf16le'))
  await expect(sheet.getByRole('status')).toHaveText('Restored 1 note.')
  await expect(note(ben, 'lost')).toContainText('crème 🍮')
  await expect(note(ben, 'edited')).toContainText('after')
  await expect(note(ben, 'unwanted')).toBeHidden()
})

test('a browser that ignores downloads offers the share sheet, or says what to do @slow', async ({
  server,
  newDevice,
}) => {
  const [ann, ben] = [await newDevice(), await newDevice()]
  const shared = new Promise<string>((resolve) => void ann.page.exposeFunction('receiveShared', resolve))
  await ann.page.addInitScript(() => {
    navigator.canShare = (data) => data?.files?.[0].type === 'text/plain'
    navigator.share = async (data) => Reflect.get(window, 'receiveShared')(await data?.files?.[0].text())
  })
  await openPaired(ann, ben, server.origin)
  await addNote(ann, 'Picnic', 'On Sunday')
  for (const device of [ann, ben]) {
    await openTab(device, 'Backup')
    await button(device, 'Save a backup').click()
  }
  await expect(ben.page.getByText(/No file\?.*own browser/)).toBeVisible()
  await button(ann, 'Share the backup').click()

  await openTab(ann, 'Notes')
  await button(ann, 'Delete Picnic').click()
  const sheet = await openTab(ann, 'Backup')
  await chooseBackup(ann, Buffer.from(await shared))
  await expect(sheet.getByRole('status')).toHaveText('Restored 1 note.')
})

async function expectAuthors(device: Device, ada: string, ben: string): Promise<void> {
  await openTab(device, 'Notes')
  await expect(note(device, 'shopping')).toHaveText([
    new RegExp(`${ben} · .*bread`),
    new RegExp(`${ada} · .*oat milk`),
  ])
  await openTab(device, 'Chat')
  await expect(message(device, 'Loser cooks')).toHaveText(new RegExp(`^${ada}`))
  await expect(message(device, '来吧')).toHaveText(new RegExp(`^${ben}`))
}

test('a wiped phone restores before it has paired, and invites its partner back', async ({
  phone,
  newDevice,
}) => {
  const { page } = phone
  await page.getByRole('link', { name: 'Restore a backup' }).click()
  await chooseBackup(phone, RELEASE_1)
  await button(phone, 'Restore').click()
  await expect(page.getByRole('status')).toHaveText('Restored 3 notes and 3 messages.')
  await page.getByRole('link', { name: 'Open the room' }).click()
  await expectAuthors(phone, 'You', 'Ben')

  await openTab(phone, 'People')
  await page.getByRole('listitem').filter({ hasText: 'Ben' }).getByRole('button').click()
  await page.getByRole('link', { name: 'Invite back' }).click()
  const ben = await newDevice()
  await ben.open(await page.getByTestId('invite-link').inputValue())
  await expectAuthors(ben, 'Ada', 'You')
})

test('two wiped phones pair anew, and say who is who in their backup @slow', async ({
  server,
  newDevice,
}) => {
  const [ada, ben] = [await newDevice(), await newDevice()]
  await pair(ada, ben, server.origin)
  await openTab(ada, 'Backup')
  await chooseBackup(ada, RELEASE_1)
  const choice = ada.page.getByRole('combobox', { name: 'Ben is' })
  const [name] = (await choice.getByRole('option').allTextContents()).filter((each) => each !== 'You')
  await choice.selectOption({ label: name! })
  await button(ada, 'Restore and share').click()
  await expectAuthors(ada, 'You', name!)
  await expectAuthors(ben, '', 'You')
})
