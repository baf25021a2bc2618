import { use } from 'react'
import { localSlot } from '../slot.ts'
import { parseConfig, type Config } from './config.ts'
import { fetchConfig, loadConfig } from './load-config.ts'

const memory = localSlot('tandem.config')
let loading: Promise<Config> | undefined

/** Suspends until the configuration is there. Solo play never asks for it. */
export function useConfig(): Config {
  return use(pageConfig())
}

export function pageConfig(): Promise<Config> {
  loading ??= loadConfig(location.href, memory, fetch)
  return loading
}

export function rememberedConfig(): Config | undefined {
  return parseConfig(memory.read(), location.href)
}

export function fetchPageConfig(): Promise<Config | undefined> {
  return fetchConfig(location.href, memory, fetch)
}
