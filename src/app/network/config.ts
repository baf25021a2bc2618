import * as v from 'valibot'
import { paths } from '../paths.ts'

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
  return { servers: [socketUrl('signal', appUrl)], iceServers: [], lanOrigin: null }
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
