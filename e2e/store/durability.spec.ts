import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import type { BrowserContext, Page } from '@playwright/test'
import { createSecret } from '../../src/entries/index.ts'
import { keysIn, loadLibrary, openAlone, openStore } from '../harness/bundle.ts'
import { expect, test } from '../harness/test.ts'

const secret = createSecret()
const KILLS = 20
const WRITES = 20

/** The browser's own process comes first, so that it cannot react to the death of the others. */
async function processIdsOf(context: BrowserContext): Promise<number[]> {
  const session = await context.browser()!.newBrowserCDPSession()
  const { processInfo } = await session.send('SystemInfo.getProcessInfo')
  const main = processInfo.find(({ type }) => type === 'browser')!
  return [main, ...processInfo.filter((info) => info !== main)].map(({ id }) => id)
}

function kill(id: number): void {
  try {
    process.kill(id, 'SIGKILL')
  } catch (error) {
    // A child may be gone already, with its parent.
    if ((error as NodeJS.ErrnoException).code !== 'ESRCH') throw error
  }
}

test(`kill -9 right after awaited writes loses none, ${KILLS} times @slow`, async ({
  server,
  playwright,
}) => {
  test.setTimeout(KILLS * 30_000)
  const profile = mkdtempSync(join(tmpdir(), 'tandem-profile-'))
  const written: Record<string, number> = {}

  async function restart(): Promise<Page> {
    const page = (await playwright.chromium.launchPersistentContext(profile)).pages()[0]!
    await openAlone(page, server.origin, secret)
    expect(Object.fromEntries(await page.evaluate(() => underTest.store.entries()))).toEqual(written)
    return page
  }

  try {
    for (let round = 0; round < KILLS; round++) {
      const page = await restart()
      const ids = await processIdsOf(page.context())
      const died = page.context().waitForEvent('close')
      const entries = Array.from({ length: WRITES }, (_, index) => [`${round}/${index}`, Math.random()])
      await page.evaluate(async (given) => {
        for (const [key, value] of given) await underTest.store.put(key, value)
      }, entries)
      ids.forEach(kill)
      await died
      Object.assign(written, Object.fromEntries(entries))
    }
    await (await restart()).context().close()
  } finally {
    rmSync(profile, { recursive: true, force: true, maxRetries: 5 })
  }
})

function put(page: Page, key: string, bytes = 8): Promise<string> {
  return page.evaluate(([name, length]) => underTest.tryPut(name, underTest.noise(length)), [key, bytes])
}

/** Writes succeed again, and the disk then has everything, the write that was held in memory too. */
async function expectRecovery(page: Page, origin: string): Promise<void> {
  await expect.poll(() => put(page, 'later'), { timeout: 45_000 }).toBe('saved')
  await openAlone(page, origin, secret)
  expect(await keysIn(page)).toEqual(['before', 'during', 'later'])
}

/** Runs in the page. Keeps a transaction busy on every database, so that all others wait behind it. */
async function occupyDatabases(): Promise<{ busy: boolean }> {
  const hold = { busy: true }
  for (const { name } of await indexedDB.databases()) {
    const request = indexedDB.open(name!)
    await new Promise((resolve) => (request.onsuccess = resolve))
    const tables = [...request.result.objectStoreNames]
    const table = request.result.transaction(tables, 'readwrite').objectStore(tables[0]!)
    const spin = () => {
      if (hold.busy) table.count().onsuccess = spin
    }
    spin()
  }
  return hold
}

test.describe('writes reject with a code, and storage recovers, when it', () => {
  test('will not open @slow', async ({ server, page }) => {
    await openAlone(page, server.origin, secret)
    expect(await put(page, 'before')).toBe('saved')
    await loadLibrary(page, server.origin)
    await page.evaluate(() => {
      indexedDB.open = () => {
        throw new DOMException('Site data is blocked', 'SecurityError')
      }
    })
    await openStore(page, { secret })
    expect(await put(page, 'during')).toBe('STORAGE_FAILED')
    await page.evaluate(() => Reflect.deleteProperty(indexedDB, 'open'))
    await expectRecovery(page, server.origin)
  })

  for (const moment of ['opening', 'writing']) {
    test(`hangs while ${moment} @slow`, async ({ server, page }) => {
      await openAlone(page, server.origin, secret)
      expect(await put(page, 'before')).toBe('saved')
      if (moment === 'opening') await loadLibrary(page, server.origin)
      const hold = await page.evaluateHandle(occupyDatabases)
      if (moment === 'opening') await openStore(page, { secret })
      expect(await put(page, 'during')).toBe('STORAGE_FAILED')
      await hold.evaluate((held) => (held.busy = false))
      await expectRecovery(page, server.origin)
    })
  }

  test('is full @slow', async ({ server: { origin }, page, context }) => {
    await loadLibrary(page, origin)
    const session = await context.newCDPSession(page)
    // Set first, because Chromium remembers for a while how much room there was.
    await session.send('Storage.overrideQuotaForOrigin', { origin, quotaSize: 500_000 })
    await openStore(page, { secret })
    expect(await put(page, 'before')).toBe('saved')
    expect(await put(page, 'during', 1_000_000)).toBe('STORAGE_FAILED')
    await session.send('Storage.overrideQuotaForOrigin', { origin })
    await expectRecovery(page, origin)
  })

  test('is closed and wiped underneath @slow', async ({ server: { origin }, page, context }) => {
    await openAlone(page, origin, secret)
    expect(await put(page, 'before')).toBe('saved')
    const session = await context.newCDPSession(page)
    await session.send('Storage.clearDataForOrigin', { origin, storageTypes: 'indexeddb' })
    expect(await put(page, 'during')).toBe('STORAGE_FAILED')
    await expectRecovery(page, origin)
  })
})

const RELOADS = 5

test('a write made just after opening survives a reload that does not wait for it, beside 4 MB', async ({
  server: { origin },
  page,
}) => {
  const secret = createSecret()
  await openAlone(page, origin, secret)
  await page.evaluate(() => underTest.store.put('photo', underTest.noise(4_000_000)))
  const keys = ['photo']
  for (let round = 0; round < RELOADS; round++) {
    await loadLibrary(page, origin)
    await page.evaluate((options) => underTest.join(options), { secret })
    keys.push(`written ${round}`)
    await Promise.all([
      page.waitForEvent('load'),
      page.evaluate((key) => {
        void underTest.openStore().then(() => {
          void underTest.store.put(key, 1)
          location.reload()
        })
      }, `written ${round}`),
    ])
  }
  await openAlone(page, origin, secret)
  await expect.poll(() => keysIn(page)).toEqual(keys)
})
