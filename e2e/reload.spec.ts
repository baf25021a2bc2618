import { createSecret } from '../src/entries/index.ts'
import { keysIn, loadLibrary, openAlone } from './harness/library.ts'
import { expect, test } from './harness/test.ts'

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
