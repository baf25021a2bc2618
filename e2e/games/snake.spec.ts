import { audit } from '../harness/audit.ts'
import { expectNoTickUndone, expectOneHistory } from '../harness/frames.ts'
import { openPaired } from '../harness/pairing.ts'
import { button } from '../harness/sheet.ts'
import { startSolo, startTogether } from '../harness/start-game.ts'
import { expect, test } from '../harness/test.ts'

const COLUMNS = 30
const [WIDE, TALL] = [
  { width: 740, height: 360 },
  { width: 360, height: 740 },
]

const columnOfA = ({ grid }: { grid: string }): number => grid.indexOf('A') % COLUMNS

test('alone on an upright phone, the controls turn with the field, up to a crash and a restart', async ({
  phone,
}) => {
  const { page } = phone
  await page.setViewportSize(TALL)
  await phone.useFakeClock()
  // The slowest level leaves seven seconds for the one turn.
  await startSolo(phone, 'snake', { level: '1' })
  await phone.waitForPhase('countdown')

  // Down the screen is along the field's long side, to its last column.
  await phone.steer('Down')
  await expect(page.getByRole('button', { name: 'Down', pressed: true })).toBeVisible()
  await phone.waitForFrame('half of the run', (frame) => columnOfA(frame) > 20)
  expect(columnOfA(await phone.waitForPhase('over'))).toBe(COLUMNS - 1)
  await expect(page.getByText(/Crashed at a length of \d+/)).toBeVisible()

  await page.keyboard.press('Space')
  expect((await phone.waitForPhase('countdown')).tick).toBe(0)
})

test('a snake that is out is marked and announced, and the field keeps its size for the other @slow', async ({
  phone,
}) => {
  const { page } = phone
  await page.setViewportSize(WIDE)
  await phone.useFakeClock()
  await startSolo(phone, 'snake', { level: '1', playOn: 'true' }, 'shared-device')
  await phone.waitForPhase('countdown')
  // B has twenty steps to the left fence, and A eight to the top one.
  await page.keyboard.press('ArrowLeft')
  const field = await phone.board.boundingBox()

  const notice = page.locator('[aria-live]').getByText(/is out$/)
  await phone.waitUntil('the notice', async () => (await notice.count()) === 1)
  await page.keyboard.press('Space')
  await phone.waitForPhase('paused')
  expect(await phone.board.boundingBox()).toEqual(field)
  await expect(page.locator('.score:has([data-out="true"])')).toHaveClass(/seat-A/)
  await audit(page, 'snake-one-out')
})

test('a turn of the phone pauses, and after a crash Skip ends the wait for the computer @slow', async ({
  phone,
}) => {
  await phone.useFakeClock()
  await startSolo(phone, 'snake', { level: '1', playOn: 'true' }, 'bot')
  await phone.waitForPhase('playing')
  await phone.page.setViewportSize(WIDE)
  await button(phone, 'Resume').click()
  await phone.waitToSee(button(phone, 'Skip'))
  await button(phone, 'Skip').click()
  await phone.waitToSee(phone.page.getByText('Still moving, and ahead on points'))
})

test('a duel on two phones survives a reload of each and ends alike on both @slow', async ({
  server,
  newDevice,
}) => {
  const [host, guest] = [await newDevice(), await newDevice()]
  await host.page.setViewportSize(WIDE)
  await openPaired(host, guest, server.origin)
  // With no fence, snakes that nobody steers are safe however long a reload takes.
  await startTogether(host, guest, 'snake', { wrap: 'true' })

  for (const reloaded of [guest, host]) {
    const { tick } = await reloaded.waitForPhase('playing')
    const before = await reloaded.waitForFrame('some steps', (frame) => frame.tick > tick + 2)
    await reloaded.page.reload()
    for (const device of [host, guest]) {
      const countdown = await device.waitForPhase('countdown', before.at)
      await device.waitForPhase('playing', countdown.at)
    }
  }

  await expect(async () => {
    await guest.page.keyboard.press('KeyF')
    await expect(host.page.getByText('Level 8')).toBeVisible({ timeout: 200 })
  }).toPass({ intervals: [0] })
  // Whenever it turns, A crosses B's column twenty steps later, and meets B there on its second lap.
  await expect(async () => {
    await host.steer('Left')
    expect(columnOfA(host.lastFrame)).not.toBe(10)
  }).toPass({ intervals: [100] })

  const [hostEnd, guestEnd] = await Promise.all([host.waitForPhase('over'), guest.waitForPhase('over')])
  expect(guestEnd.grid).toBe(hostEnd.grid)
  await expect(guest.page.getByText('You win')).toBeVisible()
  await expect(host.page.getByText('Last snake moving')).toBeVisible()
  expectOneHistory(host, guest)
  for (const device of [host, guest]) expectNoTickUndone(device)
})
