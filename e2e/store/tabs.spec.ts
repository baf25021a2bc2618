import type { BrowserContext, Page } from '@playwright/test'
import { createSecret } from '../../src/entries/index.ts'
import { keysIn, openAlone } from '../harness/bundle.ts'
import { expect, test } from '../harness/test.ts'

const secret = createSecret()

async function openTab(context: BrowserContext, origin: string): Promise<Page> {
  const tab = await context.newPage()
  await openAlone(tab, origin, secret)
  return tab
}

test("tabs of one device see each other's writes and deletes live, with no server", async ({
  server,
  context,
}) => {
  const [writer, reader] = [await openTab(context, server.origin), await openTab(context, server.origin)]
  await server.stop()
  const changes = await reader.evaluateHandle(() => {
    const seen = []
    underTest.store.subscribe((change) => seen.push(change))
    return seen
  })

  await writer.evaluate(() => underTest.store.put('milk', 2))
  await expect.poll(() => changes.jsonValue()).toMatchObject([{ inserted: ['milk'], local: false }])
  expect(await reader.evaluate(() => underTest.store.get('milk'))).toBe(2)

  await reader.evaluate(() => underTest.store.delete('milk'))
  await expect.poll(() => keysIn(writer)).toEqual([])
  expect(await writer.evaluate(() => underTest.group.peers()), 'A tab is not another device').toEqual([])
})

test('three tabs that write at once agree, and lose nothing', async ({ server, context }) => {
  // Together, enough rows for the stored log to be trimmed while the other tabs add to it.
  const writesEach = 200
  const tabs = await Promise.all([0, 1, 2].map(() => openTab(context, server.origin)))
  await Promise.all(
    tabs.map((tab, index) =>
      tab.evaluate(
        async ([name, count]) => {
          for (let write = 0; write < count; write++) {
            await underTest.store.transact((tx) => {
              tx.put(`${name}/${write}`, write)
              tx.put('contested', name)
            })
          }
        },
        [index, writesEach],
      ),
    ),
  )

  const fingerprintOf = (tab: Page) => tab.evaluate(() => underTest.fingerprint())
  for (const tab of tabs) await expect.poll(() => keysIn(tab)).toHaveLength(3 * writesEach + 1)
  const agreed = await fingerprintOf(tabs[0]!)
  for (const tab of tabs) expect(await fingerprintOf(tab)).toEqual(agreed)

  for (const tab of tabs) await tab.close()
  expect(await fingerprintOf(await openTab(context, server.origin))).toEqual(agreed)
})

test('two tabs that write through changes of generation agree, and lose nothing', async ({
  server,
  context,
}) => {
  const writesEach = 60
  const tabs = await Promise.all([0, 1].map(() => openTab(context, server.origin)))
  await Promise.all(
    tabs.map((tab, index) =>
      tab.evaluate(
        async ([name, count]) => {
          for (let write = 0; write < count; write++) {
            // At different moments, and now and then at the same one.
            if (write % (10 + 5 * name) === 0) underTest.startGeneration()
            await underTest.store.transact((tx) => {
              tx.put(`${name}/${write}`, write)
              if (write % 2 === 1) tx.delete(`${name}/${write - 1}`)
            })
          }
        },
        [index, writesEach],
      ),
    ),
  )

  const odd = Array.from({ length: writesEach / 2 }, (_, half) => 2 * half + 1)
  const kept = odd.flatMap((write) => [`0/${write}`, `1/${write}`]).sort()
  for (const tab of tabs) await expect.poll(() => keysIn(tab)).toEqual(kept)
  for (const tab of tabs) await tab.close()
  expect(await keysIn(await openTab(context, server.origin))).toEqual(kept)
})
