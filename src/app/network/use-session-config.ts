import { use, useEffect, useState } from 'react'
import type { Config } from './config.ts'
import { fetchPageConfig, pageConfig, rememberedConfig } from './use-config.ts'

const REFRESH_EVERY_MS = 5 * 60_000

/**
 * Starts from the remembered configuration, so that a reload waits for nothing, and keeps it fresh, because
 * TURN credentials are short-lived. The result changes, and the session reopens, only if the servers do.
 */
export function useSessionConfig(): Config {
  const [remembered] = useState(rememberedConfig)
  const first = remembered ?? use(pageConfig())
  const [config, setConfig] = useState(() => structuredClone(first))

  useEffect(() => {
    const listening = new AbortController()
    async function refresh(): Promise<void> {
      const fresh = await fetchPageConfig()
      if (!fresh || listening.signal.aborted) return
      if (fresh.servers.join() !== config.servers.join()) return setConfig(fresh)
      // In place: the open group reads this list for each attempt at a direct link.
      config.iceServers.splice(0, Infinity, ...fresh.iceServers)
    }
    void refresh()
    const timer = setInterval(() => void refresh(), REFRESH_EVERY_MS)
    addEventListener('online', () => void refresh(), listening)
    return () => {
      listening.abort()
      clearInterval(timer)
    }
  }, [config])

  return config
}
