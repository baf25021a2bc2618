import { join } from 'node:path'
import type { Page } from '@playwright/test'
import { build, type Rolldown } from 'vite'
import { ROOT } from '../../scripts/paths.mjs'

const bundles = new Map<string, Promise<string>>()

async function bundle(entry: string): Promise<string> {
  const [result] = (await build({
    configFile: false,
    logLevel: 'error',
    define: { 'process.env.NODE_ENV': '"production"' },
    build: { write: false, lib: { entry: join(ROOT, entry), formats: ['iife'], name: 'underTest' } },
  })) as Rolldown.RolldownOutput[]
  return result!.output[0].code
}

/** Opens a page of the server that is not the app, with the exports of a source file as the global `underTest`. */
export async function openWithModule(page: Page, origin: string, entry: string): Promise<void> {
  if (!bundles.has(entry)) bundles.set(entry, bundle(entry))
  await page.goto(`${origin}/healthz`)
  await page.addScriptTag({ content: await bundles.get(entry)! })
}
