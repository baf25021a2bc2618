import type { Page } from '@playwright/test'
import { openWithModule } from '../e2e/harness/bundle.ts'
import { createSecret } from '../src/group/secret.ts'
import type { Lab, Row } from './measure.ts'
import type { Place } from './pages/contender.ts'
import type * as probe from './pages/probe.ts'

export type Name = Exclude<keyof Row['figures'], 'release1'>

export const CONTENDERS = ['tandem', 'stock', 'raw', 'tinybase'] as const satisfies Name[]

type Probe = typeof probe
declare const underTest: Record<string, (...args: unknown[]) => unknown>

/** Calls an export of pages/probe.ts in the page. */
export function call<Export extends keyof Probe>(
  page: Page,
  name: Export,
  ...args: Parameters<Probe[Export]>
): Promise<Awaited<ReturnType<Probe[Export]>>> {
  const called = page.evaluate((given) => underTest[given.name]?.(...given.args), {
    name: name as string,
    args: args as unknown[],
  })
  return called as Promise<Awaited<ReturnType<Probe[Export]>>>
}

export async function loadProbe(page: Page, { server }: Lab): Promise<Page> {
  await openWithModule(page, server.origin, 'bench/pages/probe.ts')
  return page
}

export function newPlace({ server }: Lab): Place {
  return { secret: createSecret(), server: `${server.origin.replace('http', 'ws')}/signal` }
}

/** Opens the contender on both pages, and waits for WebRTC between them. */
export async function connect(name: Name, pages: readonly Page[], lab: Lab): Promise<void> {
  const place = newPlace(lab)
  for (const page of pages) await call(await loadProbe(page, lab), 'open', name, place)
  for (const page of pages) await call(page, 'isDirect')
}

/** Gives each its turn in every round, and another goes first each time, so that the machine's moods hit all alike. */
export async function interleave<Key extends string>(
  keys: readonly Key[],
  rounds: number,
  sample: (key: Key, round: number) => Promise<number | number[]>,
): Promise<Record<Key, number[]>> {
  const samples = Object.fromEntries(keys.map((key) => [key, [] as number[]])) as Record<Key, number[]>
  for (let round = 0; round < rounds; round++) {
    const first = round % keys.length
    for (const key of [...keys.slice(first), ...keys.slice(0, first)]) {
      samples[key].push(...[await sample(key, round)].flat())
    }
  }
  return samples
}

export function summarise<Key extends string>(
  samples: Record<Key, number[]>,
  statistic: (samples: number[]) => number,
): Record<Key, number> {
  const entries = Object.entries<number[]>(samples).map(([key, values]) => [key, statistic(values)])
  return Object.fromEntries(entries) as Record<Key, number>
}

/** The part of a row that holds Tandem to a multiple of a rival's figure. */
export function atMost(limit: number, tandem: number, rival: number): Pick<Row, 'ratio' | 'met'> {
  return { ratio: tandem / rival, met: tandem / rival <= limit }
}
