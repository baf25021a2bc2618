import { expect } from '@playwright/test'
import type { Device } from './device.ts'

/** From an option's name, as in the test id `option-NAME`, to its value. */
type Options = Readonly<Record<string, string>>

async function choose({ page }: Device, options: Options): Promise<void> {
  for (const [name, value] of Object.entries(options)) {
    await page.getByTestId(`option-${name}`).selectOption(value)
  }
}

/** From the home screen, starts a game on this device alone. */
export async function startSolo(
  device: Device,
  game: string,
  options: Options,
  lineup?: string,
): Promise<void> {
  await device.page.getByTestId(`solo-${game}`).click()
  if (lineup) await device.page.getByTestId('lineup').selectOption(lineup)
  await choose(device, options)
  await device.page.getByTestId('start').click()
}

/** From the pairing screen, `host` takes seat A. Resolves once both are playing. */
export async function startTogether(
  host: Device,
  guest: Device,
  game: string,
  options: Options,
): Promise<void> {
  await host.page.getByTestId(`pick-${game}`).click()
  await choose(host, options)
  await host.page.getByTestId('seat-A').click()
  await Promise.all([host.waitForPhase('playing'), guest.waitForPhase('playing')])
}

/** From the lobby of a larger room, seats the players from A on and starts. Bots fill up to `count` seats. */
export async function startParty(
  players: Device[],
  game: string,
  options: Options,
  count?: number,
): Promise<void> {
  const [first] = players as [Device]
  await first.page.getByTestId(`pick-${game}`).click()
  await choose(first, options)
  if (count) await first.page.getByTestId('players').selectOption(String(count))
  for (const [at, { page }] of players.entries()) {
    const seat = `seat-${'ABCD'[at]}`
    await page.getByTestId(seat).click()
    for (const player of players)
      await expect(player.page.getByTestId(seat)).toHaveAttribute('data-taken', 'true')
  }
  const since = Date.now()
  await first.page.getByTestId('start').click()
  await Promise.all(players.map((player) => player.waitForPhase('playing', since)))
}
