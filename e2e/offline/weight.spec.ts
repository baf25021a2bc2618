import { expect, test } from '../harness/test.ts'
import {
  cachedScripts,
  gzippedBytes,
  HOME_SCREEN_LIMIT_BYTES,
  loadHomeScreen,
  type Script,
} from '../harness/weight.ts'

/** Each part is known by a string that survives minifying, whichever file the bundler puts it in. */
const ON_DEMAND = {
  maze: '#........####.#',
  snake: 'both-crashed',
  gomoku: 'ask-takeback',
  hide: 'time-up',
  puzzle: 'same-moment',
  'gomoku search': 'No free point makes threat',
  'puzzle solver': 'This board cannot be solved',
  scanner: 'invalid opts.effort',
  'y-webrtc': 'y-webrtc',
}

function partsIn(scripts: readonly Script[]): string[] {
  return Object.entries(ON_DEMAND)
    .filter(([, mark]) => scripts.some(({ text }) => text.includes(mark)))
    .map(([part]) => part)
}

test('scripts and styles travel compressed, in a form that the browser asks for', async ({
  server,
  request,
}) => {
  const page = await (await request.get(server.origin)).text()
  const files = page.match(/assets\/[\w-]+\.(js|css)/g) ?? []
  expect(files.length).toBeGreaterThan(1)
  for (const file of files) {
    const bodies = new Set<string>()
    for (const [accepted, sent] of [
      ['gzip, deflate, br', 'br'],
      ['gzip, deflate', 'gzip'],
      ['identity', undefined],
    ] as const) {
      const response = await request.get(`${server.origin}/${file}`, {
        headers: { 'Accept-Encoding': accepted },
      })
      expect(response.headers()['content-encoding']).toBe(sent)
      expect(response.headers()).toMatchObject({
        vary: 'Accept-Encoding',
        'content-type': expect.stringMatching(/^text\/(javascript|css)/),
      })
      bodies.add(await response.text())
    }
    expect(bodies.size).toBe(1)
  }
})

test('the home screen is light, and what it leaves for later is cached', async ({ server, newDevice }) => {
  const device = await newDevice()
  const loaded = await loadHomeScreen(device.page, () => device.open(server.origin))

  expect(loaded).not.toEqual([])
  expect(partsIn(loaded)).toEqual([])
  expect(gzippedBytes(loaded)).toBeLessThanOrEqual(HOME_SCREEN_LIMIT_BYTES)
  expect(partsIn(await cachedScripts(device.page))).toEqual(Object.keys(ON_DEMAND))
})
