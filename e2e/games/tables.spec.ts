import type { Device } from '../harness/device.ts'
import { openPaired, startMaze } from '../harness/pairing.ts'
import { button } from '../harness/sheet.ts'
import { expect, test } from '../harness/test.ts'

const tap = ({ page }: Device, testId: string): Promise<void> => page.getByTestId(testId).click()

test('of three, two take seats and one starts; the third watches, and is not locked out @slow', async ({
  server,
  newDevice,
}) => {
  const [ann, ben, cat] = [await newDevice(), await newDevice(), await newDevice()]
  await openPaired(ann, ben, server.origin)
  await tap(ann, 'add-person')
  await expect(ann.page.getByTestId('invite-link')).toHaveValue(/#\/join\/.+/)
  await cat.open(await ann.page.getByTestId('invite-link').inputValue())
  for (const { page } of [ann, ben, cat]) await expect(page.getByTestId('start')).toBeDisabled()

  await tap(ann, 'seat-A')
  await ann.page.getByTestId('option-monsters').selectOption('0')
  await expect(ben.page.getByTestId('seat-A')).toHaveText(/Ann/)
  await tap(ben, 'seat-B')
  await expect(ben.page.getByTestId('option-monsters')).toHaveValue('0')
  await tap(ben, 'start')
  expect((await ann.waitForPhase('playing')).grid).not.toContain('3')
  await expect(cat.board).toHaveAttribute('data-seat', 'watch')
  await button(cat, 'Leave').click()
  await expect(cat.page.getByTestId('who-plays')).toHaveText(/^Watch Ann and Ben are playing/)
  await expect(cat.page.getByTestId('seat-A')).toBeDisabled()

  await ben.page.goto('about:blank')
  await expect(cat.page.getByTestId('who-plays')).toContainText('unfinished match')
  await button(ann, 'Leave').click()
  await button(ann, 'Set aside for another game').click()
  await tap(ann, 'seat-B')
  await tap(cat, 'seat-A')
  await tap(cat, 'start')
  await button(cat, 'End it and start').click()
  await expect(ann.board).toHaveAttribute('data-seat', 'B')
  await cat.waitForPhase('countdown')
})

test('going home sets a match aside, and play neither starts nor resumes under the chat', async ({
  server,
  newDevice,
}) => {
  const [ann, ben] = [await newDevice(), await newDevice()]
  const chat = ben.page.getByRole('dialog', { name: 'Chat' })
  await openPaired(ann, ben, server.origin)
  await tap(ben, 'open-chat')
  await expect(chat).toBeVisible()
  await startMaze(ann, ben, 0)
  await expect(chat).toBeHidden()
  await tap(ben, 'open-chat')
  const { tick } = ben.lastFrame
  await ben.waitForFrame('play to go on', (frame) => frame.tick > tick + 2)
  await expect(chat).toBeVisible()

  await button(ann, 'Leave').click()
  await button(ann, 'Set aside and go home').click()
  await expect(ben.linkStatus).toHaveAttribute('data-path', 'none')
  await expect(ben.board).toHaveAttribute('data-phase', 'paused')
  await ann.page.getByTestId('partner').getByRole('link').click()
  await button(ann, 'Resume').click()
  expect((await ben.waitForPhase('countdown')).tick).toBeGreaterThan(tick)
  await expect(chat).toBeHidden()
})

test('a restart is refused or withdrawn by touch, and no rematch waits for someone who has gone @slow', async ({
  server,
  newDevice,
}) => {
  const [ann, ben] = [await newDevice(), await newDevice()]
  await openPaired(ann, ben, server.origin)
  await startMaze(ann, ben, 0)
  await ann.page.keyboard.press('r')
  await button(ben, 'Play on').tap()
  await expect(ann.page.getByText('Ben wants to play on.')).toBeVisible()
  await button(ann, 'Pause').tap()
  await button(ann, 'Restart').tap()
  await expect(button(ben, 'Agree')).toBeVisible()
  await button(ann, 'Withdraw').tap()
  await expect(button(ben, 'Agree')).toBeHidden()

  await button(ann, 'Leave').click()
  await button(ann, 'Leave and forfeit').click()
  await startMaze(ann, ben, 4)
  await ann.waitToSee(ann.boardIn('over'), 60_000)
  await button(ann, 'Rematch').click()
  await expect(ann.page.getByText('Waiting for Ben…')).toBeVisible()
  await ben.open(`${server.origin}/#/`)
  await expect(ann.page.getByText('Ben is away, so a rematch must wait')).toBeVisible()
  await expect(button(ann, 'Rematch')).toBeHidden()
})

test('a wiped phone that is reconnected plays on in its person’s seat @slow', async ({
  server,
  newDevice,
}) => {
  const [ann, ben, wiped] = [await newDevice(), await newDevice(), await newDevice()]
  await openPaired(ann, ben, server.origin)
  await startMaze(ann, ben, 0)
  const { tick } = await ben.waitForFrame('some ticks', (frame) => frame.tick > 2)
  await ann.page.close()
  await ben.page.getByRole('link', { name: 'Reconnect' }).click()
  await expect(ben.page.getByTestId('invite-link')).toHaveValue(/#\/join\/.+/)
  await wiped.open(await ben.page.getByTestId('invite-link').inputValue())
  const resumed = await wiped.waitForPhase('playing')
  expect([resumed.seat, resumed.tick >= tick]).toEqual(['A', true])
  await ben.waitForFrame('play to go on', (frame) => frame.tick > resumed.tick + 2)
})

test('a second device takes its person’s seat when asked, and the first lets go @slow', async ({
  server,
  newDevice,
}) => {
  const [ann, ben, tablet] = [await newDevice(), await newDevice(), await newDevice()]
  await openPaired(ann, ben, server.origin)
  await tap(ann, 'open-people')
  await ann.page.getByRole('link', { name: 'Add my other device' }).click()
  await expect(ann.page.getByTestId('invite-link')).toHaveValue(/#\/join\/.+/)
  await tablet.open(await ann.page.getByTestId('invite-link').inputValue())
  await expect(tablet.page.getByTestId('seat-A')).toBeEnabled()
  await startMaze(ann, ben, 0)
  const { tick } = await ben.waitForFrame('some ticks', (frame) => frame.tick > 2)

  await tablet.page.getByRole('button', { name: /^Play here/ }).click()
  const resumed = await tablet.waitForPhase('playing')
  expect([resumed.seat, resumed.tick >= tick]).toEqual(['A', true])
  await expect(ann.page.getByTestId('own-match')).toContainText('on your other device')
  await ben.waitForFrame('play to go on', (frame) => frame.tick > resumed.tick + 2)
})
