import { createSecret } from '../../src/entries/index.ts'
import { loadLibrary, openAlone, openStore } from '../harness/bundle.ts'
import { expect, test } from '../harness/test.ts'

const VALUES = 45

test(`${VALUES} values of 4 MB reach a new device through the relay, and its disk`, async ({
  server,
  newPage,
  playwright,
}) => {
  const { origin } = server
  const options = { secret: createSecret(), servers: [`${origin.replace('http', 'ws')}/signal`] }
  const source = await newPage()
  // A profile on disk, since a private window refuses a row of over 127 MiB.
  const profile = await playwright.chromium.launchPersistentContext(test.info().outputPath('profile'))
  const [newcomer] = profile.pages()
  await newcomer.addInitScript(() => Reflect.deleteProperty(window, 'RTCPeerConnection'))
  await loadLibrary(source, origin)
  await openStore(source, options)
  await source.evaluate(async (count) => {
    const photo = underTest.noise(4_000_000)
    for (let number = 0; number < count; number++)
      await underTest.store.put(`photo${number}`, photo.fill(number, 0, 1))
  }, VALUES)
  const original = await source.evaluate(() => underTest.fingerprint())
  expect(original.keys).toBe(VALUES)

  await loadLibrary(newcomer, origin)
  await openStore(newcomer, options)
  await newcomer.waitForFunction(() => underTest.store.entries('photo0').length > 0, null, {
    timeout: 300_000,
  })
  expect(await newcomer.evaluate(() => underTest.group.peers().map(({ path }) => path))).toEqual(['relay'])
  await newcomer.evaluate(() => underTest.group.close())
  await openAlone(newcomer, origin, options.secret)
  expect(await newcomer.evaluate(() => underTest.store.status().loaded)).toBe(true)
  expect(await newcomer.evaluate(() => underTest.fingerprint())).toEqual(original)
  await profile.close()
})
