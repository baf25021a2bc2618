import { use } from 'react'
import { localStorageItem } from '../storage/local-storage.ts'
import { defaultConfig, fetchConfig, loadConfig, parseConfig, type Config } from './config.ts'

const REFRESH_EVERY_MS = 5 * 60_000

const cache = localStorageItem('tandem.config')
let loading: Promise<Config> | undefined

/** Suspends until the configuration is there. Solo play never asks for it. */
export function useConfig(): Config {
  return use(pageConfig())
}

/** Starts fetching the configuration, and gives the servers that it will probably name. */
export function guessServers(): string[] {
  void pageConfig()
  return (parseConfig(cache.read(), location.href) ?? defaultConfig(location.href)).servers
}

function pageConfig(): Promise<Config> {
  loading ??= loadConfig(location.href, cache, fetch)
  return loading
}

/**
 * Starts from the remembered configuration, so that a reload waits for nothing, and keeps it fresh, because TURN
 * credentials are short-lived. Calls back only if the servers or the mailbox have changed.
 */
export function followConfig(onChange: () => void): () => Promise<Config> {
  const remembered = parseConfig(cache.read(), location.href)
  let config = remembered ? Promise.resolve(remembered) : pageConfig().then((first) => structuredClone(first))

  async function refresh(): Promise<void> {
    const [fresh, known] = [await fetchConfig(location.href, cache, fetch), await config]
    if (!fresh) return
    // In place: an open group reads this list for each attempt at a direct link.
    known.iceServers.splice(0, Infinity, ...fresh.iceServers)
    if (fresh.servers.join() === known.servers.join() && fresh.mailbox === known.mailbox) return
    config = Promise.resolve(fresh)
    onChange()
  }
  void refresh()
  setInterval(() => void refresh(), REFRESH_EVERY_MS)
  addEventListener('online', () => void refresh())
  return () => config
}
