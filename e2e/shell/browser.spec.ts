import { invite } from '../harness/pairing.ts'
import { loadLibrary, openStore } from '../harness/bundle.ts'
import { Shell } from '../harness/shell.ts'
import { test as base, expect } from '../harness/test.ts'

const test = base.extend<{ shell: Shell; origin: string }>({
  async shell({ browserName: _browser }, provide) {
    const shell = new Shell()
    await provide(shell)
    await shell.close()
  },
  origin: async ({ shell }, provide) => provide((await shell.serve('--mailbox', 'mail')).origin),
})

test('the shell and a browser exchange writes, and are never open together', async ({
  shell,
  origin,
  page,
}) => {
  await shell.group(origin, 'laptop')
  const inviting = shell.start(['invite', '--dir', 'laptop'])
  const token = await inviting.prints(/^\S+(?=\n)/)
  await loadLibrary(page, origin)
  const servers = [origin]
  const { secret } = await page.evaluate(
    ([text, options]) => underTest.joinByToken(text, options),
    [token, { servers }],
  )
  await page.goto('about:blank')
  expect((await inviting.ended).code).toBe(0)

  await shell.run('laptop', 'put', 'notes', 'milk', '{"pints":2}', '--json')
  await loadLibrary(page, origin)
  await openStore(page, { secret, servers, mailbox: true })
  const found = await page.evaluate(async () => {
    await underTest.store.synced()
    await underTest.store.put('eggs', 'six')
    await underTest.store.delivered()
    return underTest.store.get('milk')
  })
  await page.close()
  expect(found).toEqual({ pints: 2 })
  expect(await shell.run('laptop', 'get', 'notes', 'eggs')).toBe('six')
})

test("the shell joins by the app's link, as the partner that the app expects", async ({
  shell,
  origin,
  newDevice,
}) => {
  const phone = await newDevice()
  await shell.run('laptop', 'join', await invite(phone, origin))
  shell.start(['keep', '--dir', 'laptop'])
  const people = phone.page.getByRole('list', { name: 'People' }).getByRole('listitem')
  await expect(people).toHaveText([/you/, /Online/])
})

test('the shell joins by a typed code, and shows the symbols that the app shows', async ({
  shell,
  origin,
  newDevice,
}) => {
  const phone = await newDevice()
  await invite(phone, origin)
  await expect(phone.page.getByTestId('invite-code')).toHaveText(/\d{3} \d{3}/)
  const code = await phone.page.getByTestId('invite-code').innerText()
  const joining = shell.start(['join', ...code.split(' '), '--server', origin, '--json'])
  const { symbols } = JSON.parse(await joining.prints(/.*\n/))
  const shown = phone.page.getByRole('list', { name: 'Check symbols' }).getByRole('listitem')
  await expect(shown).toHaveText(symbols, { ignoreCase: true })
  await phone.page.getByRole('button', { name: 'Yes, pair' }).click()
  expect((await joining.ended).code).toBe(0)
})
