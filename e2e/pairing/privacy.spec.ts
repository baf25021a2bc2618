import type { Page } from '@playwright/test'
import type { Device } from '../harness/device.ts'
import { expectMatchToEnd, pair, roomsOf, startMaze } from '../harness/pairing.ts'
import { addNote, button, say } from '../harness/sheet.ts'
import { expect, test } from '../harness/test.ts'

/** Adds to `record` every socket message to and from the page, and every request with its headers and body. */
function recordTraffic(page: Page, record: Promise<string>[]): void {
  const add = (text: string | Buffer) => record.push(Promise.resolve(text.toString('latin1')))
  page.on('websocket', (socket) => {
    add(socket.url())
    socket.on('framesent', ({ payload }) => add(payload))
    socket.on('framereceived', ({ payload }) => add(payload))
  })
  page.context().on('request', (request) => {
    // A fragment stays in the browser.
    add(`${request.url().split('#')[0]} ${request.postData()}`)
    record.push(request.allHeaders().then(JSON.stringify))
  })
}

/** The text, and all that could be base64 in it, decoded from each of the four possible starts. */
function readings(text: string): Buffer[] {
  const runs = text.match(/[\w+/-]{8,}/g) ?? []
  const decoded = runs.flatMap((run) => [0, 1, 2, 3].map((start) => Buffer.from(run.slice(start), 'base64')))
  return [Buffer.from(text), ...decoded]
}

/** Ids and secrets are bytes written as text, so they could also travel as those bytes, less any checksum. */
function forms(word: string): Buffer[] {
  const asText = Buffer.from(word)
  if (!/^[\w-]{24,64}$/.test(word)) return [asText]
  const bytes = Buffer.from(word, /^[\da-f]+$/.test(word) ? 'hex' : 'base64').subarray(0, 12)
  return [asText, bytes, Buffer.from(bytes.toString('hex'))]
}

/** Those of the words that can be read in the messages, in plain or base64 form. */
function findWords(messages: readonly string[], words: readonly string[]): string[] {
  const all = Buffer.concat(messages.flatMap(readings))
  return words.filter((word) => forms(word).some((form) => all.includes(form)))
}

const NAMES = ['Kitchen tablet', 'Phone of Bob']
const CHAT = 'Meet me at the gate'
const NOTE = ['Door code', 'Four, seven, one, one'] as const
const MATCH_KEYS = ['distributed_db', 'player1_d', 'player2_d', 'A_Score', 'B_Score']

async function idAndSecretsOf(device: Device): Promise<string[]> {
  const [{ deviceId, secret }] = await roomsOf(device)
  return [deviceId, secret]
}

// On the relay the server carries everything. For a direct link it carries y-webrtc's signals instead.
for (const path of ['relay', 'direct'] as const) {
  test(`the server sees no name, id, key, value or secret (${path}) @slow`, async ({ server, newDevice }) => {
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

    const link = await pair(host, guest, server.origin, path)
    await expect(guest.page.getByText(NAMES[0]!, { exact: true })).toBeVisible()
    await addNote(host, ...NOTE)
    await say(host, CHAT)
    await say(guest, 'On my way')
    await expect(guest.page.getByRole('dialog').getByText(CHAT)).toBeVisible()
    for (const device of [host, guest]) await button(device, 'Close').click()
    await startMaze(host, guest, 2)
    await expectMatchToEnd(host, guest)

    const boards = new Set(guest.frames.map(({ grid }) => grid))
    const secrets = [
      link.split('/').at(-1),
      ...(await idAndSecretsOf(host)),
      ...(await idAndSecretsOf(guest)),
    ]
    const words = [...NAMES, CHAT, ...NOTE, ...MATCH_KEYS, ...boards, ...secrets]
    const messages = await Promise.all(record)
    const carried = path === 'relay' ? '"frame"' : '"offer"'
    expect(findWords(messages, [carried, ...words])).toEqual([carried])

    const leak = JSON.stringify({ frame: Buffer.from(`?${words.join()}`).toString('base64url') })
    expect(findWords([leak], words), 'What the search finds in a frame that is not sealed').toEqual(words)
  })
}
