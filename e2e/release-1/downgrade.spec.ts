// Release 1's own library, on a profile that the present package has written to.
import { ROOT } from '../../scripts/paths.mjs'
import { openWithModule } from '../harness/bundle.ts'
import { expect, test } from '../harness/test.ts'
import { bundlePackage, loadPackage, SECRET } from './package-page.ts'
import { readProfile, restoreProfile } from './profile.ts'

declare const underTest: typeof tandem

/** Runs in the page. The version, keys and values of every database. */
async function contents(): Promise<unknown[]> {
  const resultOf = <T>(request: IDBRequest<T>): Promise<T> =>
    new Promise((resolve) => (request.onsuccess = () => resolve(request.result)))
  const found: unknown[] = []
  for (const { name, version } of await indexedDB.databases()) {
    const database = await resultOf(indexedDB.open(name!))
    for (const table of database.objectStoreNames) {
      const rows = database.transaction(table).objectStore(table)
      found.push([
        name,
        version,
        table,
        await Promise.all([resultOf(rows.getAllKeys()), resultOf(rows.getAll())]),
      ])
    }
    database.close()
  }
  return found
}

test('release 1 refuses a store that was migrated and one that is new, and touches neither', async ({
  server: { origin },
  newDevice,
}) => {
  const device = await newDevice()
  const { page } = device
  const given = { secret: SECRET, names: ['pantry', 'new'] }
  await restoreProfile(device, origin, readProfile('library-laptop'))
  await loadPackage(device, origin, await bundlePackage(ROOT))
  await page.evaluate(async ({ secret, names }) => {
    const group = await tandem.openGroup({ secret })
    for (const name of names) await (await group.openStore(name)).put('format', 2)
    await group.close()
  }, given)
  const before = await page.evaluate(contents)

  await openWithModule(page, origin, 'e2e/release-1/samples/client.js')
  const outcomes = await page.evaluate(async ({ secret, names }) => {
    const group = await underTest.openGroup({ secret })
    const opening = [...names, 'second/store'].map((name) =>
      group.openStore(name).then(
        (store) => store.entries(),
        (error: { code: string }) => error.code,
      ),
    )
    return Promise.all(opening).finally(() => group.close())
  }, given)

  // The store that the present package never opened is still release 1's.
  expect(outcomes).toEqual(['NEWER_FORMAT', 'NEWER_FORMAT', [['json', 'of another store']]])
  expect(await page.evaluate(contents)).toEqual(before)
})
