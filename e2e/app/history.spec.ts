import sample from '../../src/app/history/samples/format-1.json' with { type: 'json' }
import { audit } from '../harness/audit.ts'
import type { Device } from '../harness/device.ts'
import { openPaired, startMaze } from '../harness/pairing.ts'
import { button } from '../harness/sheet.ts'
import { startSolo } from '../harness/start-game.ts'
import { expect, test } from '../harness/test.ts'

const kept = ({ page }: Device) => page.getByTestId('kept-match')

async function openHistory(device: Device, origin: string): Promise<void> {
  await device.open(`${origin}/#/`)
  await device.page.getByTestId('history').click()
}

/** A match of each game, with their scores as the personal bests. */
async function storeSample({ page }: Device): Promise<void> {
  const bests = sample.matches.flatMap(({ id, game, feat }) => (feat ? [{ ...feat, game, match: id }] : []))
  await page.evaluate(
    (stored) => {
      const profile = JSON.parse(localStorage.getItem('tandem.profile')!)
      localStorage.setItem('tandem.profile', JSON.stringify({ ...profile, bests: stored.bests }))
      localStorage.setItem('tandem.history', JSON.stringify(stored.sample))
    },
    { sample, bests },
  )
  await page.reload()
}

test('a match between two phones is ranked on both, replayed tick for tick, and erased with the partner @slow', async ({
  server,
  newDevice,
}) => {
  const [host, guest] = [await newDevice(), await newDevice()]
  await openPaired(host, guest, server.origin)
  await startMaze(host, guest, 0)
  await Promise.all([host.steer('Right'), guest.steer('Up')])
  await guest.waitForFrame('a few pellets to be eaten', ({ scoreA, scoreB }) => scoreA >= 3 && scoreB >= 3)
  await guest.page.reload()
  await guest.waitForPhase('countdown')
  await guest.waitForPhase('playing')
  await button(guest, 'Leave').click()
  await button(guest, 'Leave and forfeit').click()
  await host.waitForPhase('over')
  const boards = new Map(host.frames.map(({ tick, grid }) => [tick, grid]))

  for (const device of [host, guest]) await openHistory(device, server.origin)
  await expect(kept(host)).toHaveText([/Won.*Against .*by forfeit/])
  await expect(kept(guest)).toHaveText([/Lost/])
  await expect(host.page.getByRole('row').nth(1)).toHaveText('1You100')
  await expect(guest.page.getByRole('row').nth(2)).toHaveText('2You010')

  await kept(host).click()
  const replay = host.page.getByTestId('replay')
  await expect(host.page.getByText('Won · by forfeit')).toBeVisible()
  for (const [tick, grid] of [...boards].toReversed()) {
    await host.page.getByRole('slider').fill(String(tick))
    await expect(replay).toHaveAttribute('data-grid', grid)
  }
  await button(host, 'One step on').click()
  await expect(replay).toHaveAttribute('data-tick', '1')
  await host.page.goBack()
  await expect(kept(host)).toHaveCount(1)

  await host.open(`${server.origin}/#/`)
  await host.page.getByRole('button', { name: /^Rename or forget/ }).click()
  await button(host, 'Forget…').click()
  await button(host, 'Forget and erase').click()
  await expect(host.page.getByRole('dialog')).toBeHidden()
  await host.page.getByTestId('history').click()
  await expect(host.page.getByText('No matches yet')).toBeVisible()
})

test('a solo match is kept once, with its best, and stays cleared', async ({ server, phone }) => {
  const { page } = phone
  await phone.useFakeClock()
  await startSolo(phone, 'maze', { monsters: '4' })
  await phone.waitForPhase('playing')
  await phone.steer('Up')
  await phone.waitToSee(phone.boardIn('over'), 60_000)
  await page.reload()
  await expect(phone.board).toHaveAttribute('data-phase', 'over')
  await openHistory(phone, server.origin)
  await expect(kept(phone)).toHaveText([/Game over.*pellet/])
  await expect(page.getByTestId('bests')).toContainText('pellet')

  const replayLink = await kept(phone).getByRole('link').getAttribute('href')
  await page.getByTestId('clear-history').click()
  await button(phone, 'Clear').click()
  await expect(kept(phone)).toHaveCount(0)
  await phone.open(`${server.origin}/#/solo`)
  await expect(phone.board).toHaveAttribute('data-phase', 'over')
  await phone.open(`${server.origin}/${replayLink}`)
  await expect(page.getByRole('alert')).toContainText('no longer kept')
})

test('stored replays of every game run to their last board, by keyboard @slow', async ({ server, phone }) => {
  const { page } = phone
  await storeSample(phone)
  for (const { id, grid, recording } of sample.matches) {
    await phone.open(`${server.origin}/#/replay/${id}`)
    const slider = page.getByRole('slider')
    await expect(slider).toHaveAttribute('max', String(recording.ticks))
    await slider.press('End')
    await slider.press('ArrowLeft')
    await expect(page.getByTestId('replay')).toHaveAttribute('data-tick', String(recording.ticks - 1))
    await button(phone, 'Play').press('Enter')
    await expect(button(phone, 'Play again')).toBeFocused()
    await expect(page.getByTestId('replay')).toHaveAttribute('data-grid', grid)
  }
})

for (const locale of ['en-GB', 'zh-CN']) {
  test.describe(locale, () => {
    test.use({ locale, contextOptions: { reducedMotion: 'reduce' } })

    test('the history and its replays pass the audit @slow', async ({ server, phone }) => {
      const { page } = phone
      await page.getByTestId('history').click()
      await expect(page.locator('.message')).toBeVisible()
      await audit(page, 'history-empty')

      await storeSample(phone)
      await expect(page.getByTestId('bests')).toBeVisible()
      await audit(page, 'history')
      await page.getByTestId('clear-history').click()
      await audit(page, 'history-clear')
      await page.keyboard.press('Escape')

      for (const { id, game, recording } of new Map(
        sample.matches.map((match) => [match.game, match]),
      ).values()) {
        await phone.open(`${server.origin}/#/replay/${id}`)
        await expect(page.getByTestId('scrubber')).toHaveAttribute('max', String(recording.ticks))
        await page.getByTestId('scrubber').press('End')
        await audit(page, `replay-${game}`)
      }
      await phone.open(`${server.origin}/#/replay/gone`)
      await expect(page.getByRole('alert')).toBeVisible()
      await audit(page, 'replay-gone')
    })
  })
}
