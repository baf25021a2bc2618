import type { Slot } from '../slot.ts'
import { defaultConfig, parseConfig, type Config } from './config.ts'

const FIRST_WAIT_MS = 8000
/** With a remembered copy at hand, a dead network should not hold up a match for long. */
const REFRESH_WAIT_MS = 1000

/** Fetches `config.json`, and falls back on the last good one. Never rejects. */
export async function loadConfig(appUrl: string, memory: Slot, request: typeof fetch): Promise<Config> {
  const remembered = parseConfig(memory.read(), appUrl)
  const fetched = await fetchConfig(appUrl, memory, request, remembered ? REFRESH_WAIT_MS : FIRST_WAIT_MS)
  return fetched ?? remembered ?? defaultConfig(appUrl)
}

/** Fetches `config.json` and remembers it. Undefined if no valid one arrives. */
export async function fetchConfig(
  appUrl: string,
  memory: Slot,
  request: typeof fetch,
  waitMs = FIRST_WAIT_MS,
): Promise<Config | undefined> {
  const fetched = await request(new URL('config.json', appUrl), {
    cache: 'no-store',
    signal: AbortSignal.timeout(waitMs),
  })
    .then(async (response) => parseConfig(await response.json(), appUrl))
    .catch(() => undefined)
  if (fetched) memory.write(fetched)
  return fetched
}
