import { use, useEffect, useState } from 'react'
import { localStorageItem } from '../storage/local-storage.ts'
import { fetchConfig, loadConfig, parseConfig, type Config } from './config.ts'

const REFRESH_EVERY_MS = 5 * 60_000

const cache = localStorageItem('tandem.config')
let loading: Promise<Config> | undefined

/** Suspends until the configuration is there. Solo play never asks for it. */
export function useConfig(): Config {
  return use(pageConfig())
}

export function pageConfig(): Promise<Config> {
  loading ??= loadConfig(location.href, cache, fetch)
  return loading
}

function rememberedConfig(): Config | undefined {
  return parseConfig(cache.read(), location.href)
}

function fetchPageConfig(): Promise<Config | undefined> {
  return fetchConfig(location.href, cache, fetch)
}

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
