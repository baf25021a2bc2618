import type { Page } from '@playwright/test'
import { addRoundTrip, shownPing } from '../../e2e/harness/network.ts'
import { pointOf } from '../../src/games/kit/grid.ts'
import { SEAT_COLOURS } from '../../src/games/kit/kit.ts'
import { CLASSIC } from '../../src/games/maze/rules/layout.ts'
import type { PairSeat } from '../../src/match/game.ts'
import type { Lab, Measure } from '../measure.ts'
import { timeTurns } from './turn-probe.ts'

const ROUND_TRIP_MS = 150
const FRAME_MS = 1000 / 60
const TICK_MS = 160
const PRESSES = 40
/** Each press falls a little later in its tick than the one before, so together they cover a tick evenly. */
const PRESS_EVERY_MS = 3 * TICK_MS + TICK_MS / PRESSES
/** Long enough to run the corridor and for the sparks of its pellets, which have the player's colour, to fade. */
const CLEARING_MS = 18 * TICK_MS

async function startMaze({ server, newDevice }: Lab): Promise<[host: Page, guest: Page]> {
  const [host, guest] = [await newDevice(), await newDevice()]
  for (const page of [host, guest]) await addRoundTrip(page, ROUND_TRIP_MS)
  await host.goto(server.origin)
  await host.getByTestId('invite').click()
  await guest.goto(await host.locator('[data-testid="invite-link"][value*="join"]').inputValue())
  for (const page of [host, guest]) await page.locator('[data-path="direct"]').waitFor()
  await host.getByTestId('option-monsters').selectOption('0')
  await host.getByTestId('seat-A').click()
  for (const page of [host, guest]) await page.locator('[data-phase="playing"]').waitFor()
  return [host, guest]
}

async function turnTimes(page: Page, seat: PairSeat): Promise<number[]> {
  await page.keyboard.press('ArrowUp')
  await page.waitForTimeout(CLEARING_MS)
  return page.evaluate(timeTurns, {
    colour: SEAT_COLOURS[seat],
    column: pointOf(CLASSIC, CLASSIC.playerStarts[seat]).column,
    columns: CLASSIC.columns,
    presses: PRESSES,
    everyMs: PRESS_EVERY_MS,
  })
}

function mean(times: readonly number[]): number {
  return times.reduce((sum, time) => sum + time, 0) / times.length
}

function describe(times: readonly number[]): string {
  return `${mean(times).toFixed(1)} ms (${Math.min(...times).toFixed(0)} to ${Math.max(...times).toFixed(0)})`
}

export const keyToScreen: Measure = {
  name: 'keys',
  async run(lab) {
    const [host, guest] = await startMaze(lab)
    const [hostTimes, guestTimes] = await Promise.all([turnTimes(host, 'A'), turnTimes(guest, 'B')])
    const pings = await Promise.all([host, guest].map(shownPing))
    if (!pings.every((ping) => ping >= ROUND_TRIP_MS)) {
      throw new Error(`The app shows pings of ${pings.join(' and ')} ms, so the link was not slowed`)
    }
    const lag = mean(guestTimes) - mean(hostTimes)
    return [
      {
        title: `Key to screen, guest minus host, ${ROUND_TRIP_MS} ms round trip`,
        unit: 'ms',
        figures: { tandem: lag },
        target: `within one frame (${FRAME_MS.toFixed(1)} ms)`,
        met: Math.abs(lag) <= FRAME_MS,
        note:
          `Means of ${PRESSES} turns: host ${describe(hostTimes)}, guest ${describe(guestTimes)}. ` +
          `A turn waits for the next ${TICK_MS} ms tick. The app showed pings of ${pings.join(' and ')} ms.`,
      },
    ]
  },
}
