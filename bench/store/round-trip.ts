import type { Page } from '@playwright/test'
import { atMost, call, connect, CONTENDERS, interleave, summarise, type Name } from '../contenders.ts'
import { percentile, type Measure, type Row } from '../measure.ts'

const ROUNDS = 20
const PINGS_PER_ROUND = 50
const WARM_UP_PINGS = 100
/** Lets each write's storage finish, as it does between the ticks of a game. */
const GAP_MS = 5
const LIMIT = 1.2

export const roundTrip: Measure = {
  name: 'round-trip',
  async run(lab) {
    const [near, far] = [await lab.newProfile(), await lab.newProfile()]
    const pages = {} as Record<Name, [Page, Page]>
    for (const name of CONTENDERS) {
      const [writer, observer] = (pages[name] = [await near.newPage(), await far.newPage()])
      await connect(name, pages[name], lab)
      await call(observer, 'answerPings')
      await call(writer, 'timePings', WARM_UP_PINGS, GAP_MS)
    }

    const times = await interleave(CONTENDERS, ROUNDS, async (name) => {
      await call(pages[name][0], 'isDirect')
      return call(pages[name][0], 'timePings', PINGS_PER_ROUND, GAP_MS)
    })

    function row(statistic: string, share: number): Row {
      const figures = summarise(times, (samples) => percentile(samples, share))
      return {
        title: `Write to remote observer and back, ${statistic}`,
        unit: 'ms',
        figures,
        target: `at most ${LIMIT} × stock`,
        ...atMost(LIMIT, figures.tandem, figures.stock),
      }
    }
    return [row('median', 0.5), row('p99', 0.99)]
  },
}
