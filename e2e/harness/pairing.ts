import { expect } from '@playwright/test'
import type { Room } from '../../src/app/rooms/room.ts'
import { createSecret } from '../../src/entries/index.ts'
import type { Device } from './device.ts'
import { expectOneHistory } from './frames.ts'
import { startTogether } from './start-game.ts'

type Path = 'direct' | 'relay'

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
  path: Path = 'direct',
): Promise<string> {
  const link = await invite(inviter, origin)
  await joiner.open(link)
  await expectLobby([inviter, joiner], path)
  return link
}

/**
 * Opens two phones that were paired on an earlier day, and leaves them as `pair` does. It is quicker, for tests whose
 * subject is not pairing.
 */
export async function openPaired(first: Device, second: Device, origin: string): Promise<void> {
  const pairing = { secret: createSecret(), invite: 'spent-long-ago' }
  const ann = { id: 'a1'.repeat(12), name: 'Ann' }
  const ben = { id: 'b2'.repeat(12), name: 'Ben' }

  async function open(device: Device, own: typeof ann, partner: typeof ann): Promise<void> {
    // As release 1 stored it, which every later version must open.
    const partners = [{ ...partner, ...pairing }]
    const profile = {
      format: 1,
      deviceId: own.id,
      name: own.name,
      soloSecret: null,
      soloGame: null,
      partners,
      invites: [],
    }
    await device.page.addInitScript(storeFirstProfile, JSON.stringify(profile))
    await device.open(`${origin}/#/with/${partner.id}`)
  }

  await Promise.all([open(first, ann, ben), open(second, ben, ann)])
  await expectLobby([first, second], 'direct')
}

const NAMES = ['Ann', 'Ben', 'Cat', 'Dan', 'Eve']

/** The same for a room of up to five: Ann, Ben, Cat, Dan and Eve. For the relay, the devices have no WebRTC. */
export async function openRoom(devices: Device[], origin: string, path: Path = 'direct'): Promise<void> {
  const secret = createSecret()
  const people = devices.map((_, at) => {
    const id = `${at + 1}`.repeat(24)
    return { id, name: NAMES[at]!, devices: [id] }
  })
  for (const [at, device] of devices.entries()) {
    const { id: deviceId, name } = people[at]!
    const room = { id: 'friends', secret, deviceId, person: deviceId, people }
    await device.page.addInitScript(storeFirstRoom, JSON.stringify(room))
    await device.page.addInitScript(storeFirstProfile, JSON.stringify({ format: 1, deviceId, name }))
    if (path === 'relay')
      await device.page.addInitScript(() => Reflect.deleteProperty(window, 'RTCPeerConnection'))
    await device.open(`${origin}/#/with/${room.id}`)
    await expect(device.page.getByTestId('seat-A')).toBeVisible()
  }
  await expectLobby(devices, path)
}

function storeFirstRoom(room: string): void {
  if (location.protocol === 'about:' || localStorage.getItem('tandem.room.friends')) return
  localStorage.setItem('tandem.room.friends', room)
}

/** Runs in the page, at every load. A blank page has no storage. */
function storeFirstProfile(profile: string): void {
  if (location.protocol === 'about:' || localStorage.getItem('tandem.profile')) return
  localStorage.setItem('tandem.profile', profile)
}

async function expectLobby(devices: Device[], path: Path): Promise<void> {
  for (const device of devices) {
    await expect(device.page.getByTestId('seat-A')).toBeVisible()
    await expect(device.linkStatus).toHaveAttribute('data-path', path)
  }
}

/** As the device has stored them. */
export function roomsOf({ page }: Device): Promise<Room[]> {
  return page.evaluate(() =>
    Object.entries(localStorage).flatMap(([key, text]) =>
      key.startsWith('tandem.room.') ? [JSON.parse(text)] : [],
    ),
  )
}

/** With the original start, whose monsters do not sleep first. */
export function startMaze(host: Device, guest: Device, monsters: 0 | 2 | 4): Promise<void> {
  return startTogether(host, guest, 'maze', {
    monsters: String(monsters),
    ...(monsters > 0 && { start: 'original' }),
  })
}

/** For a maze with monsters, which catch players who stand still. Both screens must show the same match. */
export async function expectMatchToEnd(host: Device, guest: Device): Promise<void> {
  for (const { board } of [host, guest])
    await expect(board).toHaveAttribute('data-phase', 'over', { timeout: 60_000 })
  expectOneHistory(host, guest)
}
