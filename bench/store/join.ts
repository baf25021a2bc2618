import { setTimeout as sleep } from 'node:timers/promises'
import type { Page } from '@playwright/test'
import {
  atMost,
  call,
  CONTENDERS,
  interleave,
  loadProbe,
  newPlace,
  summarise,
  type Name,
} from '../contenders.ts'
import { median, type Lab, type Measure } from '../measure.ts'

const ROUNDS = 5
/** The first device has been waiting for a while when the second comes. */
const SETTLE_MS = 300

async function joinStore(lab: Lab, name: Name, first: Page, second: Page): Promise<number> {
  const place = newPlace(lab)
  await call(await loadProbe(first, lab), 'open', name, place)
  await loadProbe(second, lab)
  await sleep(SETTLE_MS)
  const [arrivedAt, startedAt] = await Promise.all([
    call(first, 'awaitJoiner'),
    call(second, 'joinAndWrite', name, place),
  ])
  return arrivedAt - startedAt
}

export const join: Measure = {
  name: 'join',
  async run(lab) {
    const times = await interleave(CONTENDERS, ROUNDS, async (name) => {
      const [first, second] = [await lab.newDevice(), await lab.newDevice()]
      const ms = await joinStore(lab, name, first, second)
      for (const page of [first, second]) await page.context().close()
      return ms
    })
    const figures = summarise(times, median)
    return [
      {
        title: 'Library loaded with a secret to first shared write',
        unit: 'ms',
        figures,
        target: 'at most 1 × stock',
        ...atMost(1, figures.tandem, figures.stock),
      },
    ]
  },
}
