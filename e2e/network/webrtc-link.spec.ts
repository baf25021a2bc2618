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
