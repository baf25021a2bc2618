import {
  cachedScripts,
  gzippedBytes,
  HOME_SCREEN_LIMIT_BYTES,
  loadHomeScreen,
} from '../../e2e/harness/weight.ts'
import type { Measure } from '../measure.ts'

export const weight: Measure = {
  name: 'weight',
  async run({ server, newDevice }) {
    const page = await newDevice()
    const loaded = await loadHomeScreen(page, () => page.goto(server.origin))
    const cached = await cachedScripts(page)
    const bytes = gzippedBytes(loaded)
    return [
      {
        title: 'JavaScript for the home screen, gzipped',
        unit: 'kB',
        figures: { tandem: bytes / 1000 },
        target: `at most ${HOME_SCREEN_LIMIT_BYTES / 1000} kB`,
        ratio: bytes / HOME_SCREEN_LIMIT_BYTES,
        met: bytes <= HOME_SCREEN_LIMIT_BYTES,
        note:
          `${loaded.length} files. The service worker then caches all ${cached.length}, ` +
          `${Math.round(gzippedBytes(cached) / 1000)} kB.`,
      },
    ]
  },
}
