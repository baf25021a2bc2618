import { createSecret, openGroup } from '../../src/entries/index.ts'
import { keysIn, loadLibrary, openAlone, openStore } from '../harness/bundle.ts'
import { startServer } from '../harness/server.ts'
import { expect, testWithMailbox as test } from '../harness/test.ts'

test('three phones that are never open together converge, from another origin', async ({
  server,
  browser,
}) => {
  const pages = await startServer('127.0.0.1')
  const options = { secret: createSecret(), servers: [server.origin], mailbox: true }
  const phones = await Promise.all([0, 1, 2].map(() => browser.newContext()))
  async function visit(at, act: () => unknown = () => {}) {
    const page = await phones[at].newPage()
    await loadLibrary(page, pages.origin)
    await openStore(page, options)
    expect(await page.evaluate(() => underTest.store.synced())).toEqual([])
    await page.evaluate(act)
    await page.evaluate(() => underTest.store.delivered())
    const seen = { keys: await keysIn(page), print: await page.evaluate(() => underTest.fingerprint()) }
    await page.close()
    return seen
  }
  try {
    await visit(0, () => Promise.all([underTest.store.put('milk', 1), underTest.store.put('eggs', 1)]))
    await visit(1, () =>
      Promise.all([underTest.store.delete('milk'), underTest.store.put('photo', underTest.noise(4_000_000))]),
    )
    const last = await visit(2, () => (underTest.startGeneration(), underTest.store.put('eggs', 6)))
    expect(last.keys).toEqual(['eggs', 'photo'])
    for (const at of [0, 1]) expect(await visit(at)).toEqual(last)
  } finally {
    await Promise.all([pages.stop(), ...phones.map((phone) => phone.close())])
  }
})

test('a write just before the page goes still reaches the mailbox', async ({ server, newPage }) => {
  const options = { secret: createSecret(), servers: [server.origin], mailbox: true }
  const [writer, reader] = [await newPage(), await newPage()]
  await loadLibrary(writer, server.origin)
  await openStore(writer, options)
  await writer.evaluate(() => underTest.store.put('first', 1).then(() => underTest.store.delivered()))
  // Not awaited in the page, whose answer would race with its own navigation.
  await writer.evaluate(
    () => void underTest.store.put('last', 1).then(() => location.assign('/healthz?gone')),
  )
  await writer.waitForURL(/gone/)

  await loadLibrary(reader, server.origin)
  await openStore(reader, options)
  await reader.evaluate(() => underTest.store.synced())
  expect(await keysIn(reader)).toEqual(['first', 'last'])
})

test('a removal moves direct links and both tabs of a phone to the new secret', async ({
  server,
  newPage,
}) => {
  const options = { secret: createSecret(), servers: [server.origin], mailbox: true }
  const [ann, bo, lost] = [await newPage(), await newPage(), await newPage()]
  const boAgain = await bo.context().newPage()
  for (const page of [ann, bo, boAgain, lost]) {
    await loadLibrary(page, server.origin)
    await openStore(page, options)
  }
  const paths = () => ann.evaluate(() => underTest.group.members().map(({ path }) => path))
  await expect.poll(paths).toEqual(['direct', 'direct'])

  await ann.evaluate((id) => underTest.group.remove(id), await lost.evaluate(() => underTest.group.deviceId))
  for (const [key, page] of Object.entries({ ann, bo, boAgain, lost }))
    await page.evaluate((name) => underTest.store.put(name, 1), key)
  for (const page of [ann, bo, boAgain])
    await expect.poll(() => keysIn(page)).toEqual(['ann', 'bo', 'boAgain'])
  await expect.poll(paths).toEqual(['direct'])
  expect([await keysIn(lost), await lost.evaluate(() => underTest.group.status().removed)]).toEqual([
    ['lost'],
    true,
  ])
})

test('erase() closes the other tabs, and none writes the data back', async ({ server, context }) => {
  const secret = createSecret()
  const [first, second] = [await context.newPage(), await context.newPage()]
  for (const tab of [first, second]) await openAlone(tab, server.origin, secret)
  await first.evaluate(() => underTest.store.put('diary', 'private'))
  await expect.poll(() => keysIn(second)).toEqual(['diary'])
  const writing = second.evaluate(async () => {
    for (let count = 0; (await underTest.tryPut('busy', `${count}`)) !== 'STORE_CLOSED'; count++) {
      // A put that is refused at once would otherwise keep the page from ever handling an event.
      await new Promise((resolve) => setTimeout(resolve))
    }
  })
  await first.evaluate(() => underTest.group.erase())
  await writing
  await second.evaluate(() => underTest.group.close())
  expect(await first.evaluate(() => indexedDB.databases())).toEqual([{ name: 'tandem-device', version: 1 }])
  await openAlone(second, server.origin, secret)
  expect(await keysIn(second)).toEqual([])
})

test('kill -9 of the server loses nothing that delivered() confirmed, 20 times of 20 @slow', async ({
  server,
}) => {
  test.slow()
  const options = { secret: createSecret(), servers: [server.origin], mailbox: true }
  const confirmed: string[] = []
  for (let kills = 0; kills <= 20; kills++) {
    // Each device is new and is never seen again, so only the server can have kept what the last one wrote.
    const group = await openGroup(options)
    const store = await group.openStore('list')
    await store.synced()
    expect(store.entries().map(([key]) => key)).toEqual(expect.arrayContaining(confirmed))
    const killed = new AbortController()
    let killing
    for (let write = 0; !killed.signal.aborted; write++) {
      const key = `${kills}/${write}`
      await store.put(key, write % 3 === 0 ? 'x'.repeat(20_000) : write)
      const delivered = store.delivered(killed).then(
        () => confirmed.push(key),
        () => {},
      )
      if (write === 2 + (kills % 4)) killing = server.kill().then(() => killed.abort())
      await delivered
    }
    await Promise.all([killing, group.close()])
    await server.startAgain()
  }
  expect(confirmed.length).toBeGreaterThanOrEqual(60)
})
