import { use } from 'react'
import { localSlot } from '../slot.ts'
import type { Config } from './config.ts'
import { loadConfig } from './load-config.ts'

let loading: Promise<Config> | undefined

/** Suspends until the configuration is there. Solo play never asks for it. */
export function useConfig(): Config {
  return use(pageConfig())
}

function pageConfig(): Promise<Config> {
  loading ??= loadConfig(location.href, localSlot('tandem.config'), fetch)
  return loading
}
