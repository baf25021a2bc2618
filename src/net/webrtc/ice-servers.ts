import * as v from 'valibot'
import { Alarm, type Clock } from '../../base/clock.ts'
import { parseJson } from '../../base/codecs.ts'
import { readBody, type Fetch } from '../http.ts'
import type { IceServer } from '../platform.ts'
import { beside, isAddress } from '../servers.ts'

/** TURN credentials last six hours. */
const CONFIG_FRESH_MS = 60 * 60_000
const CONFIG_WAIT_MS = 3000
const MAX_CONFIG_BYTES = 64 * 1024

const Config = v.object({
  iceServers: v.array(
    v.object({
      urls: v.union([v.string(), v.array(v.string())]),
      username: v.exactOptional(v.string()),
      credential: v.exactOptional(v.string()),
    }),
  ),
})

/** The given STUN and TURN servers, then those that each address announces, with credentials that are still good. */
export function iceServersOf(
  servers: readonly string[],
  given: readonly IceServer[],
  host: { readonly clock: Clock; readonly fetch: Fetch },
): () => Promise<IceServer[]> {
  const announced = servers.filter(isAddress).map((address) => announcedBy(address, host))
  return async () => [...given, ...(await Promise.all(announced.map((read) => read()))).flat()]
}

function announcedBy(
  address: string,
  { clock, fetch }: { readonly clock: Clock; readonly fetch: Fetch },
): () => Promise<IceServer[]> {
  const url = beside(address, 'config.json')
  let known: IceServer[] = []
  let staleAt = -Infinity
  let warned = false
  return async () => {
    // The wall clock, because the other one stands still while a phone sleeps.
    if (Date.now() < staleAt) return known
    const [request, deadline] = [new AbortController(), new Alarm(clock)]
    deadline.set(CONFIG_WAIT_MS, () => request.abort())
    try {
      const response = await fetch(url, { signal: request.signal })
      const config = parseJson(Config, await readBody(response, MAX_CONFIG_BYTES))
      if (!config) throw new Error('It is not the configuration of a Tandem server')
      known = config.iceServers
      staleAt = Date.now() + CONFIG_FRESH_MS
    } catch (cause) {
      if (!warned) console.warn(`Tandem could not read the STUN and TURN servers from ${url}.`, cause)
      warned = true
    }
    deadline.clear()
    return known
  }
}
