import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import type { BrowserContext, Page } from '@playwright/test'
import { createSecret, readSecret } from '../../src/group/secret.ts'
import format1 from '../../src/store/storage/samples/format-1.json' with { type: 'json' }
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

/**
 * `write` starts writing in the page and returns the group's secret. The page logs each key once it is acknowledged, and
 * "kill" at another moment in each round. Resolves to the keys that were missing after a restart.
 */
async function lostInKills(
  launch: () => Promise<Page>,
  origin: string,
  write: (page: Page, round: number) => Promise<string>,
): Promise<string[]> {
  const lost: string[] = []
  let last: { secret: string; keys: string[] } | undefined
  for (let round = 0; round <= KILLS; round++) {
    const page = await launch()
    if (last) {
      await openAlone(page, origin, last.secret)
      const held = new Set(await keysIn(page))
      lost.push(...last.keys.filter((key) => !held.has(key)))
    }
    if (round === KILLS)
      return page
        .context()
        .close()
        .then(() => lost)
    const ids = await processIdsOf(page.context())
    const died = page.context().waitForEvent('close')
    const keys: string[] = []
    page.on('console', (message) => {
      if (message.text() === 'kill') ids.forEach(kill)
      else if (message.type() === 'info') keys.push(message.text())
    })
    last = { secret: await write(page, round), keys }
    await died
    expect(keys).not.toEqual([])
  }
  return lost
}

test.describe(`${KILLS} kills lose no acknowledged write`, () => {
  let profile: string
  test.beforeEach(() => {
    test.setTimeout(KILLS * 30_000)
    profile = mkdtempSync(join(tmpdir(), 'tandem-profile-'))
  })
  test.afterEach(() => rmSync(profile, { recursive: true, force: true, maxRetries: 5 }))

  test('during changes of generation @slow', async ({ server: { origin }, playwright }) => {
    const launch = async () => (await playwright.chromium.launchPersistentContext(profile)).pages()[0]!
    const lost = await lostInKills(launch, origin, async (page, round) => {
      await openAlone(page, origin, secret)
      await page.evaluate((given) => {
        for (const [key] of underTest.store.entries()) console.info(key)
        void (async () => {
          // Large enough that a replacement is nearly always under way.
          await underTest.store.put('photo', underTest.noise(500_000))
          for (let index = 0; ; index++) {
            underTest.startGeneration()
            if (index === 2) setTimeout(() => console.log('kill'), 3 * given)
            await underTest.store.put(`${given}/${index}`, index)
            console.info(`${given}/${index}`)
          }
        })()
      }, round)
      return secret
    })
    expect(lost).toEqual([])
  })

  test('during the migration from format 1 @slow', async ({ server: { origin }, playwright }) => {
    const launch = async () => (await playwright.chromium.launchPersistentContext(profile)).pages()[0]!
    const lost = await lostInKills(launch, origin, async (page, round) => {
      const fresh = createSecret()
      await loadLibrary(page, origin)
      await page.evaluate(storeFormat1, {
        name: `tandem-store:${readSecret(fresh).group}/notes`,
        rows: format1.updates,
      })
      await page.evaluate((options) => underTest.join(options), { secret: fresh })
      await page.evaluate((given) => {
        for (const key of ['both', 'bytes', 'count', 'json', 'large', 'text']) console.info(key)
        setTimeout(() => console.log('kill'), given)
        void underTest.openStore().then(async () => {
          for (let index = 0; ; index++) {
            await underTest.store.put(`new/${index}`, index)
            console.info(`new/${index}`)
          }
        })
      }, round)
      return fresh
    })
    expect(lost).toEqual([])
  })
})

/** Runs in the page. */
async function storeFormat1({ name, rows }: { name: string; rows: string[] }): Promise<void> {
  const request = indexedDB.open(name)
  request.onupgradeneeded = () => {
    request.result.createObjectStore('updates', { autoIncrement: true })
    request.result.createObjectStore('custom').put(1, 'format')
  }
  await new Promise((resolve) => (request.onsuccess = resolve))
  const transaction = request.result.transaction('updates', 'readwrite', { durability: 'strict' })
  for (const row of rows)
    transaction.objectStore('updates').add(Uint8Array.from(atob(row), (byte) => byte.charCodeAt(0)))
  await new Promise((resolve) => (transaction.oncomplete = resolve))
  request.result.close()
}

test('256 stores that reopen at once on a slow phone all open full @slow', async ({
  server: { origin },
  page,
  context,
}) => {
  const names = Array.from({ length: 256 }, (_, at) => `store ${at}`)
  await openAlone(page, origin, secret)
  await page.evaluate(
    async ([options, all]) => {
      await underTest.join(options)
      for (const name of all) await (await underTest.group.openStore(name)).put('volume', 'saved')
    },
    [{ secret }, names] as const,
  )

  await loadLibrary(page, origin)
  await (await context.newCDPSession(page)).send('Emulation.setCPUThrottlingRate', { rate: 4 })
  const found = await page.evaluate(
    async ([options, all]) => {
      await underTest.join(options)
      return Promise.all(
        all.map((name) => underTest.group.openStore(name).then((store) => store.get('volume'))),
      )
    },
    [{ secret }, names] as const,
  )
  expect(found).toEqual(names.map(() => 'saved'))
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
