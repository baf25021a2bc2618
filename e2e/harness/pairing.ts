import { expect } from '@playwright/test'
import type { Device } from './device.ts'
import { expectOneHistory } from './frames.ts'
import { startTogether } from './start-game.ts'

/** Opens the app, presses "Play together" and returns the invite's link. */
export async function invite(inviter: Device, origin: string): Promise<string> {
  await inviter.open(origin)
  await inviter.page.getByTestId('invite').click()
  const link = inviter.page.getByTestId('invite-link')
  await expect(link).toHaveValue(/#\/join\/.+/)
  return link.inputValue()
}

/** Leaves both devices on the pairing screen with a link on that path, and returns the invite that they spent. */
export async function pair(
  inviter: Device,
  joiner: Device,
  origin: string,
  path: 'direct' | 'relay' = 'direct',
): Promise<string> {
  const link = await invite(inviter, origin)
  await joiner.open(link)
  for (const device of [inviter, joiner]) {
    await expect(device.page.getByTestId('seat-A')).toBeVisible()
    await expect(device.linkStatus).toHaveAttribute('data-path', path)
  }
  return link
}

export function startMaze(host: Device, guest: Device, monsters: 0 | 2 | 4): Promise<void> {
  return startTogether(host, guest, 'maze', { monsters: String(monsters) })
}

/** For a maze with monsters, which catch players who stand still. Both screens must show the same match. */
export async function expectMatchToEnd(host: Device, guest: Device): Promise<void> {
  for (const { board } of [host, guest])
    await expect(board).toHaveAttribute('data-phase', 'over', { timeout: 60_000 })
  expectOneHistory(host, guest)
}
