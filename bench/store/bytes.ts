import { readFileSync } from 'node:fs'
import type { Page } from '@playwright/test'
import { call, connect, loadProbe, newPlace, type Name } from '../contenders.ts'
import type { Lab, Measure } from '../measure.ts'
import type { Tick } from '../ticks.ts'

/** Not counted, so that setting up the link and the match is over. */
const WARM_UP_TICKS = 5
const TICKS = 40
const FEWEST_TICKS = 20
const TICK_MS = 160
const ETHERNET_HEADER_BYTES = 14

interface Traffic {
  readonly bytes: number
  readonly packets: number
}

/** IP packets so far. In the private network all that passes between the devices and the server is on loopback. */
function traffic(): Traffic {
  const counters = /lo:\s*(\d+)\s+(\d+)/.exec(readFileSync('/proc/self/net/dev', 'utf8'))
  const [frameBytes, packets] = [Number(counters?.[1]), Number(counters?.[2])]
  return { bytes: frameBytes - packets * ETHERNET_HEADER_BYTES, packets }
}

function perTickSince(before: Traffic, ticks: number): Traffic {
  const { bytes, packets } = traffic()
  return { bytes: (bytes - before.bytes) / ticks, packets: (packets - before.packets) / ticks }
}

/** The counters are shared, so a contender's devices are gone before the next one's start. */
async function withTwoDevices<T>(lab: Lab, measure: (host: Page, guest: Page) => Promise<T>): Promise<T> {
  const [host, guest] = [await lab.newDevice(), await lab.newDevice()]
  const result = await measure(host, guest)
  for (const page of [host, guest]) await page.context().close()
  return result
}

function playMaze(lab: Lab): Promise<{ warmUp: Tick[]; counted: Tick[]; perTick: Traffic }> {
  return withTwoDevices(lab, async (host, guest) => {
    const place = newPlace(lab)
    await call(await loadProbe(host, lab), 'sitDown', place, 'A')
    await call(await loadProbe(guest, lab), 'sitDown', place, 'B')
    for (const page of [host, guest]) await call(page, 'matchIsDirect')
    await call(host, 'startMaze')

    const warmUp = await call(guest, 'boardsThrough', WARM_UP_TICKS)
    const before = traffic()
    const counted = (await call(guest, 'boardsThrough', WARM_UP_TICKS + TICKS)).slice(warmUp.length)
    const perTick = perTickSince(before, counted.length)
    if (counted.length < FEWEST_TICKS)
      throw new Error(`The match ended after ${counted.length} counted ticks`)
    return { warmUp, counted, perTick }
  })
}

function replay(lab: Lab, name: Name, warmUp: Tick[], counted: Tick[]): Promise<Traffic> {
  return withTwoDevices(lab, async (host, guest) => {
    await connect(name, [host, guest], lab)
    await call(host, 'replay', warmUp, TICK_MS)
    const before = traffic()
    await call(host, 'replay', counted, TICK_MS)
    const perTick = perTickSince(before, counted.length)
    await call(guest, 'holds', counted.at(-1) ?? {})
    return perTick
  })
}

export const bytes: Measure = {
  name: 'bytes',
  async run(lab) {
    if (!process.env.PRIVATE_NETWORK) {
      console.error('Left out: bytes per tick, which needs Linux network namespaces and iproute2.')
      return []
    }
    const { warmUp, counted, perTick: tandem } = await playMaze(lab)
    const stock = await replay(lab, 'stock', warmUp, counted)
    const raw = await replay(lab, 'raw', warmUp, counted)
    const tinybase = await replay(lab, 'tinybase', warmUp, counted)
    return [
      {
        title: 'Bytes per maze tick, both directions',
        unit: 'B',
        figures: { tandem: tandem.bytes, stock: stock.bytes, raw: raw.bytes, tinybase: tinybase.bytes },
        target: 'below stock',
        ratio: tandem.bytes / stock.bytes,
        met: tandem.bytes < stock.bytes,
        note: `${tandem.packets.toFixed(1)} packets a tick against stock's ${stock.packets.toFixed(1)}, over ${counted.length} ticks.`,
      },
    ]
  },
}
