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

test('the home screen is light, and what it leaves for later is cached', async ({ server, newDevice }) => {
  const device = await newDevice()
  const loaded = await loadHomeScreen(device.page, () => device.open(server.origin))

  expect(loaded).not.toEqual([])
  expect(partsIn(loaded)).toEqual([])
  expect(gzippedBytes(loaded)).toBeLessThanOrEqual(HOME_SCREEN_LIMIT_BYTES)
  expect(partsIn(await cachedScripts(device.page))).toEqual(Object.keys(ON_DEMAND))
})
