import * as v from 'valibot'
import { paths } from '../navigation.tsx'
import type { StorageItem } from '../storage/local-storage.ts'

const FIRST_WAIT_MS = 8000
/** With a remembered copy at hand, a dead network should not hold up a match for long. */
const REFRESH_WAIT_MS = 1000

const ConfigSchema = v.object({
  servers: v.array(v.string()),
  iceServers: v.optional(
    v.array(
      v.object({
        urls: v.union([v.string(), v.array(v.string())]),
        username: v.optional(v.string()),
        credential: v.optional(v.string()),
      }),
    ),
    [],
  ),
  mailbox: v.fallback(v.boolean(), false),
  lanOrigin: v.nullish(v.pipe(v.string(), v.url(), v.regex(/^https?:/)), null),
})

/** `servers` holds absolute WebSocket URLs. */
export type Config = v.InferOutput<typeof ConfigSchema>

/** Undefined unless `data` is a valid `config.json`. */
export function parseConfig(data: unknown, appUrl: string): Config | undefined {
  try {
    const config = v.parse(ConfigSchema, data)
    return { ...config, servers: config.servers.map((server) => socketUrl(server, appUrl)) }
  } catch {
    return undefined
  }
}

/** Where `tandem serve` listens, for a first visit on which `config.json` does not arrive. */
export function defaultConfig(appUrl: string): Config {
  return { servers: [socketUrl('signal', appUrl)], iceServers: [], mailbox: false, lanOrigin: null }
}

function socketUrl(server: string, appUrl: string): string {
  const url = new URL(server, appUrl)
  url.hash = ''
  const address = url.href.replace(/^http/, 'ws')
  if (!/^wss?:/.test(address)) throw new Error(`Not a WebSocket address: ${server}`)
  return address
}

export function isLoopback(url: string): boolean {
  return /^(localhost|127(\.\d+){3}|\[::1\])$/.test(new URL(url).hostname)
}

export function inviteLink(token: string, config: Config, appUrl: string): string {
  const app = new URL(appUrl)
  const origin = config.lanOrigin && isLoopback(appUrl) ? new URL(config.lanOrigin).origin : app.origin
  return `${origin}${app.pathname}#${paths.join(token)}`
}

/** Fetches `config.json`, and falls back on the last good one. Never rejects. */
export async function loadConfig(appUrl: string, cache: StorageItem, request: typeof fetch): Promise<Config> {
  const remembered = parseConfig(cache.read(), appUrl)
  const fetched = await fetchConfig(appUrl, cache, request, remembered ? REFRESH_WAIT_MS : FIRST_WAIT_MS)
  return fetched ?? remembered ?? defaultConfig(appUrl)
}

/** Fetches `config.json` and remembers it. Undefined if no valid one arrives. */
export async function fetchConfig(
  appUrl: string,
  cache: StorageItem,
  request: typeof fetch,
  waitMs = FIRST_WAIT_MS,
): Promise<Config | undefined> {
  const patience = new AbortController()
  const timer = setTimeout(() => patience.abort(), waitMs)
  const fetched = await request(new URL('config.json', appUrl), {
    cache: 'no-store',
    signal: patience.signal,
  })
    .then(async (response) => parseConfig(await response.json(), appUrl))
    .catch(() => undefined)
  clearTimeout(timer)
  if (fetched) cache.write(fetched)
  return fetched
}
