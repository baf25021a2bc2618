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
import { median, type Lab, type Measure, type Row } from '../measure.ts'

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

/** Runs in the page. Resolves to the time at which the element appeared, and clicks it if it is a button. */
function meetElement(selector: string): Promise<number> {
  return new Promise((resolve) => {
    const observer = new MutationObserver(() => {
      const element = document.querySelector(selector)
      if (!element) return
      observer.disconnect()
      resolve(performance.timeOrigin + performance.now())
      if (element instanceof HTMLButtonElement) element.click()
    })
    observer.observe(document, { subtree: true, childList: true, attributes: true })
  })
}

/** The app's first shared write is the taking of a seat, which shows as a board on the other phone. */
async function joinApp({ server }: Lab, inviter: Page, joiner: Page): Promise<number> {
  await inviter.goto(server.origin)
  await inviter.getByTestId('invite').click()
  const link = await inviter.getByTestId('invite-link').inputValue()
  await inviter.evaluate(() => navigator.serviceWorker.ready.then(() => {}))
  await joiner.addInitScript(meetElement, '[data-testid=seat-A]:enabled')
  await sleep(SETTLE_MS)
  const [arrivedAt] = await Promise.all([
    inviter.evaluate(meetElement, '[data-testid=board]'),
    joiner.goto(link),
    inviter.waitForURL(/#\/with\//),
  ])
  const loadedAt = await joiner.evaluate(() => {
    const [navigation] = performance.getEntriesByType('navigation') as PerformanceNavigationTiming[]
    return performance.timeOrigin + (navigation?.domContentLoadedEventStart ?? NaN)
  })
  return arrivedAt - loadedAt
}

export const join: Measure = {
  name: 'join',
  async run(lab) {
    const times = await interleave([...CONTENDERS, 'app'], ROUNDS, async (name) => {
      const [first, second] = [await lab.newDevice(), await lab.newDevice()]
      const ms = await (name === 'app' ? joinApp(lab, first, second) : joinStore(lab, name, first, second))
      for (const page of [first, second]) await page.context().close()
      return ms
    })
    const { app, tandem: library, ...rivals } = summarise(times, median)
    const row = (title: string, tandem: number): Row => ({
      title,
      unit: 'ms',
      figures: { tandem, ...rivals },
      target: 'at most 1 × stock',
      ...atMost(1, tandem, rivals.stock),
    })
    return [
      row('App loaded with an invite to first shared write', app),
      row('Library loaded with a secret to first shared write', library),
    ]
  },
}
