import type { Browser, BrowserContext, BrowserContextOptions, Page } from '@playwright/test'
import type { TestServer } from '../e2e/harness/server.ts'

/** What a measure is handed. Its devices are closed when it ends, and an error on any page fails it. */
export interface Lab {
  readonly browser: Browser
  /** `tandem serve` on loopback, with the production build. */
  readonly server: TestServer
  /** A blank page in a phone-sized browser context of its own, so it shares no storage with another. */
  readonly newDevice: (options?: BrowserContextOptions) => Promise<Page>
  /** A browser of its own with a new profile on disk. An ordinary context keeps IndexedDB in memory. */
  readonly newProfile: () => Promise<BrowserContext>
}

export type Rival = 'stock' | 'raw' | 'tinybase' | 'release1'

/** One line of the table. */
export interface Row {
  /** As in "Round trip, median". */
  readonly title: string
  /** Of all the row's figures, as in "ms". */
  readonly unit: string
  /** A rival is absent where the measure means nothing for it. */
  readonly figures: { readonly tandem: number } & Partial<Record<Rival, number>>
  /** In words, as in "at most 1.2 × stock". */
  readonly target: string
  /** Tandem's figure over the one that the target names. */
  readonly ratio?: number
  readonly met: boolean
  /** A sentence printed under the table, with whatever else was measured. */
  readonly note?: string
}

export interface Measure {
  /** One word, for `npm run bench -- NAME`. */
  readonly name: string
  /** Prints nothing to stdout, which may be JSON. Throws if a contender did not do the work. */
  run(lab: Lab): Promise<Row[]>
}

/** The value that this share of the samples, from 0 to 1, does not exceed. */
export function percentile(samples: readonly number[], share: number): number {
  const sample = samples.toSorted((a, b) => a - b)[Math.max(0, Math.ceil(share * samples.length) - 1)]
  if (sample === undefined) throw new Error('Nothing was measured')
  return sample
}

export function median(samples: readonly number[]): number {
  return percentile(samples, 0.5)
}
