import type { Device } from '../harness/device.ts'
import { pair } from '../harness/pairing.ts'
import { addNote, message, note, openTab, say } from '../harness/sheet.ts'
import { expect, testWithMailbox as test } from '../harness/test.ts'

const item = (device: Device, name: string) => note(device, 'Picnic').getByRole('checkbox', { name })

test('three people share a checklist and a chat with no two pages ever open together @slow', async ({
  server,
  newDevice,
}) => {
  test.slow()
  const [ann, ben, cy] = [await newDevice(), await newDevice(), await newDevice()]
  await pair(ann, ben, server.origin)
  await ann.page.getByTestId('add-person').click()
  await cy.open(await ann.page.getByTestId('invite-link').inputValue())
  for (const { page } of [ann, ben, cy])
    await expect(page.getByRole('list', { name: 'People' }).getByRole('listitem')).toHaveCount(3)
  for (const { page } of [ann, ben, cy]) await page.goto('about:blank')

  /** A visit ends once the page says that the mailbox has everything. */
  async function visit(
    device: Device,
    unread: number,
    text: string,
    act: () => Promise<void>,
  ): Promise<void> {
    await device.open(server.origin)
    const room = device.page.getByTestId('partner')
    if (unread > 0) await expect(room.getByTestId('unread')).toContainText(`${unread}`)
    await room.getByRole('link').first().click()
    await openTab(device, 'Notes')
    await act()
    await expect(device.page.getByText('All changes sent')).toBeVisible()
    await say(device, text)
    await expect(message(device, text)).toHaveAttribute('data-state', 'sent')
    await device.page.goto('about:blank')
  }

  await visit(ann, 0, 'Who brings what?', () => addNote(ann, 'Picnic', 'On Sunday', ['bread', 'cheese']))
  await visit(ben, 1, 'Bread is mine', async () => {
    await item(ben, 'bread').check()
    await note(ben, 'Picnic').getByRole('textbox', { name: 'Add an item' }).pressSequentially('plums\n')
  })
  await visit(cy, 2, 'I have plums', () => item(cy, 'plums').check())

  for (const [device, unread, name] of [
    [ann, 2, 'Ann'],
    [ben, 2, 'Ben'],
    [cy, 2, 'Cy'],
  ] as const) {
    await visit(device, unread, `${name} is ready`, async () => {
      await expect(item(device, 'plums')).toBeChecked()
    })
  }
  for (const [device, own] of [
    [ann, 'Who brings'],
    [ben, 'Bread is'],
    [cy, 'I have'],
  ] as const) {
    await device.open(server.origin)
    await device.page.getByTestId('partner').getByRole('link').first().click()
    await openTab(device, 'Chat')
    await expect(device.page.getByTestId('chat-message').locator('span')).toHaveText([
      'Who brings what?',
      'Bread is mine',
      'I have plums',
      ...['Ann', 'Ben', 'Cy'].map((name) => `${name} is ready`),
    ])
    await expect(message(device, own)).toHaveAttribute('data-state', 'delivered')
    await openTab(device, 'Notes')
    await expect(note(device, 'Picnic').getByRole('list')).toMatchAriaSnapshot(`
      - listitem:
        - checkbox "bread" [checked]
      - listitem:
        - checkbox "cheese" [checked=false]
      - listitem:
        - checkbox "plums" [checked]
    `)
    await device.page.goto('about:blank')
  }
})
