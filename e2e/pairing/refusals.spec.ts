import { MAX_CODES_PER_ADDRESS, REFUSALS } from '../../src/server/signalling/limits.ts'
import { createInvite } from '../../src/pairing/invite/token.ts'
import type { Device } from '../harness/device.ts'
import { invite } from '../harness/pairing.ts'
import { expect, test } from '../harness/test.ts'

/** As a classroom would, from the address that the test's phones share. */
function useEveryCode({ page }: Device): Promise<void> {
  return page.evaluate(async (count) => {
    const socket = new WebSocket(`ws://${location.host}/signal`)
    await new Promise((resolve) => socket.addEventListener('open', resolve))
    for (let code = 0; code < count; code++) {
      socket.send(JSON.stringify({ type: 'publish', topic: `code:${100_000 + code}` }))
    }
    socket.send(JSON.stringify({ type: 'ping' }))
    await new Promise((resolve) => socket.addEventListener('message', resolve))
    socket.close()
  }, MAX_CODES_PER_ADDRESS)
}

test('at the 121st code both phones say so, and the link still pairs', async ({
  server,
  phone,
  newDevice,
}) => {
  await useEveryCode(phone)
  const link = await invite(phone, server.origin)
  await expect(phone.page.getByText('Too many codes were used on this network')).toBeVisible()
  await expect(phone.page.getByRole('alert')).toBeHidden()

  const joiner = await newDevice()
  await joiner.open(`${server.origin}/#/enter`)
  await joiner.page.getByLabel('Six-digit code or link').fill('999999')
  await joiner.page.keyboard.press('Enter')
  await expect(joiner.page.getByRole('alert')).toContainText('Too many codes were tried on this network')

  await joiner.open(link)
  for (const { page } of [phone, joiner]) await expect(page.getByTestId('seat-A')).toBeVisible()
})

test('every way of pairing says when the server is full, and goes on once it is not @slow', async ({
  server,
  newDevice,
}) => {
  const phone = await newDevice()
  const { page } = phone
  const [code, reason] = REFUSALS.full
  let full = true
  await page.routeWebSocket(/signal/, (socket) =>
    full ? socket.close({ code, reason }) : socket.connectToServer(),
  )

  const alert = page.getByRole('alert')

  await phone.open(`${server.origin}/#/enter`)
  await page.getByLabel('Six-digit code or link').fill('999999')
  await page.keyboard.press('Enter')
  await expect(alert).toContainText('The server is too busy')

  for (const [path, title] of [
    [`join/${createInvite()}`, 'Joining'],
    ['quick', 'Quick match'],
    ['invite', 'Play together'],
  ]) {
    await phone.open(`${server.origin}/#/${path}`)
    await expect(page.getByRole('heading', { name: title })).toBeVisible()
    await expect(alert).toContainText('The server is too busy')
  }
  full = false
  await expect(page.getByText('Waiting for your partner')).toBeVisible()
})
