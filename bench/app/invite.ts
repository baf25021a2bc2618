import { setTimeout as sleep } from 'node:timers/promises'
import { startServer, type TestServer } from '../../e2e/harness/server.ts'
import { RELEASE_1_COMMAND } from '../../scripts/release-1.mjs'
import { atMost, interleave, summarise } from '../contenders.ts'
import { median, type Lab, type Measure, type Row } from '../measure.ts'
import { openSlowLine, type LineQuality } from './slow-line.ts'

const ROUNDS = 9
/** The inviter has been showing its code for a while when the other phone scans it. */
const SETTLE_MS = 1500
const MOBILE: LineQuality = { roundTripMs: 80, bitsPerSecond: 10e6 }
const NO_DELAY: LineQuality = { roundTripMs: 0, bitsPerSecond: Infinity }
const BUILDS = ['tandem', 'release1'] as const

/** Runs in the page. Resolves to the time at which the element appeared, and clicks it if it is a button. */
function meetElement(selector: string): Promise<number> {
  return new Promise((resolve) => {
    const observer = new MutationObserver(() => {
      const element = document.querySelector(selector)
      if (!element) return
      observer.disconnect()
      resolve(performance.now())
      if (element instanceof HTMLButtonElement) element.click()
    })
    observer.observe(document, { subtree: true, childList: true, attributes: true })
  })
}

/** A phone that has never seen the app opens an invite, and takes seat A as soon as it can. */
async function timeToBoard(lab: Lab, server: TestServer, quality: LineQuality | null): Promise<number> {
  const [inviter, joiner] = [await lab.newDevice(), await lab.newDevice()]
  const line = quality && (await openSlowLine(server.origin, quality))
  await inviter.goto(server.origin)
  await inviter.getByTestId('invite').click()
  const link = await inviter.getByTestId('invite-link').inputValue()
  await inviter.evaluate(() => navigator.serviceWorker.ready.then(() => {}))
  await joiner.addInitScript(meetElement, '[data-testid=seat-A]:enabled')
  await sleep(SETTLE_MS)
  await joiner.goto(link.replace(server.origin, line?.origin ?? server.origin), { waitUntil: 'commit' })
  const ms = await joiner.evaluate(meetElement, '[data-testid=board]')
  await inviter.getByTestId('board').waitFor()
  for (const page of [inviter, joiner]) await page.context().close()
  line?.close()
  return ms
}

/** Until the app can start offline. */
async function firstVisitBytes(lab: Lab, server: TestServer): Promise<number> {
  const [page, line] = [await lab.newDevice(), await openSlowLine(server.origin, NO_DELAY)]
  await page.goto(line.origin)
  await page.evaluate(() => navigator.serviceWorker.ready.then(() => {}))
  await page.context().close()
  line.close()
  return line.bytesDown()
}

export const invite: Measure = {
  name: 'invite',
  async run(lab) {
    const servers = {
      tandem: lab.server,
      release1: await startServer('127.0.0.1', { command: RELEASE_1_COMMAND }),
    }

    async function compare(
      { title, unit, limit, rounds }: { title: string; unit: string; limit: number; rounds: number },
      sample: (server: TestServer) => Promise<number>,
    ): Promise<Row> {
      const figures = summarise(await interleave(BUILDS, rounds, (build) => sample(servers[build])), median)
      const target = `at most ${limit} × release 1`
      return { title, unit, figures, target, ...atMost(limit, figures.tandem, figures.release1) }
    }

    try {
      const timed = { unit: 'ms', rounds: ROUNDS }
      return [
        await compare({ title: 'Invite opened to board, no delay', limit: 0.6, ...timed }, (server) =>
          timeToBoard(lab, server, null),
        ),
        await compare({ title: 'The same at 80 ms and 10 Mbit/s', limit: 0.65, ...timed }, (server) =>
          timeToBoard(lab, server, MOBILE),
        ),
        await compare(
          { title: 'Bytes of a first visit', unit: 'kB', limit: 0.5, rounds: 1 },
          async (server) => (await firstVisitBytes(lab, server)) / 1000,
        ),
      ]
    } finally {
      await servers.release1.stop()
    }
  },
}
