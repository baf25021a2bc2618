import type { Profile } from '../src/app/profile/profile.ts'
import type { Device } from './harness/device.ts'
import { findWords, recordTraffic } from './harness/eavesdropper.ts'
import { expectMatchToEnd, pair, startMaze } from './harness/pairing.ts'
import { addNote, button, say } from './harness/sheet.ts'
import { expect, test } from './harness/test.ts'

const NAMES = ['Kitchen tablet', 'Phone of Bob']
const CHAT = 'Meet me at the gate'
const NOTE = ['Door code', 'Four, seven, one, one'] as const
const MATCH_KEYS = ['distributed_db', 'player1_d', 'player2_d', 'A_Score', 'B_Score']

async function idAndSecretsOf({ page }: Device): Promise<string[]> {
  const stored = await page.evaluate(() => localStorage.getItem('tandem.profile'))
  const { deviceId, partners } = JSON.parse(stored!) as Profile
  return [deviceId, partners[0]!.secret, partners[0]!.invite]
}

// On the relay the server carries everything. For a direct link it carries y-webrtc's signals instead.
for (const path of ['relay', 'direct'] as const) {
  test(`the server sees no name, id, key, value or secret (${path})`, async ({ server, newDevice }) => {
    const [host, guest] = [await newDevice(), await newDevice()]
    const record: Promise<string>[] = []
    for (const [index, device] of [host, guest].entries()) {
      recordTraffic(device.page, record)
      if (path === 'relay')
        await device.page.addInitScript(() => Reflect.deleteProperty(window, 'RTCPeerConnection'))
      await device.open(server.origin)
      await device.page.getByRole('textbox', { name: 'Your name' }).fill(NAMES[index]!)
      await device.page.keyboard.press('Enter')
    }

    await pair(host, guest, server.origin, path)
    await expect(guest.page.getByText(NAMES[0]!, { exact: true })).toBeVisible()
    await addNote(host, ...NOTE)
    await say(host, CHAT)
    await say(guest, 'On my way')
    await expect(guest.page.getByRole('dialog').getByText(CHAT)).toBeVisible()
    for (const device of [host, guest]) await button(device, 'Close').click()
    await startMaze(host, guest, 2)
    await expectMatchToEnd(host, guest)

    const boards = new Set(guest.frames.map(({ grid }) => grid))
    const secrets = [...(await idAndSecretsOf(host)), ...(await idAndSecretsOf(guest))]
    const words = [...NAMES, CHAT, ...NOTE, ...MATCH_KEYS, ...boards, ...secrets]
    const messages = await Promise.all(record)
    const carried = path === 'relay' ? '"frame"' : '"offer"'
    expect(findWords(messages, [carried, ...words])).toEqual([carried])

    const leak = JSON.stringify({ frame: Buffer.from(`?${words.join()}`).toString('base64url') })
    expect(findWords([leak], words), 'What the search finds in a frame that is not sealed').toEqual(words)
  })
}
