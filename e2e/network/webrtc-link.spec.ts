import { LINK_SUITE } from '../../src/net/testing/link-suite.ts'
import { openWithModule } from '../harness/bundle.ts'
import { test } from '../harness/test.ts'

declare const underTest: typeof import('../pages/webrtc-link.ts')

for (const name of Object.keys(LINK_SUITE)) {
  test(`a WebRTC link ${name}`, async ({ page, server }) => {
    await openWithModule(page, server.origin, 'e2e/pages/webrtc-link.ts')
    await page.evaluate((chosen) => underTest.run(chosen), name)
  })
}

test('a late answer or a malformed signal throws nothing in the page, and the link still forms', async ({
  newPage,
  server,
}) => {
  const url = `${server.origin.replace('http', 'ws')}/signal`
  const [first, second] = [await newPage(), await newPage()]
  for (const page of [first, second]) await openWithModule(page, server.origin, 'e2e/pages/webrtc-link.ts')
  const waiting = await first.evaluateHandle((given) => underTest.enter(given, 'room'), url)
  const late = { type: 'signal', from: 'gone', signal: { type: 'answer' } }
  const signals = [late, { type: 'signal', from: 'gone' }]
  await second.evaluate(([given, all]) => underTest.publish(given, 'room', all), [url, signals] as const)

  // The fixture fails the test on any error that a page does not catch.
  await second.evaluate(async (given) => (await underTest.enter(given, 'room')).linked, url)
  await waiting.evaluate(({ linked }) => linked)
})
