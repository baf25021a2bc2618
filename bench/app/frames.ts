import type { CDPSession, Page } from '@playwright/test'
import {
  countPixels,
  DENSE_PHONE,
  KEY_EVERY_MS,
  SCENES,
  setUp,
  startStopped,
  type PixelCount,
  type Scene,
} from '../../e2e/harness/canvas-pixels.ts'
import { startServer } from '../../e2e/harness/server.ts'
import { RELEASE_1_COMMAND } from '../../scripts/release-1.mjs'
import type { Lab, Measure, Row } from '../measure.ts'
import { installFrameProbe, type FrameRecord } from './frame-probe.ts'

const COUNTED_MS = 4000
const SLOWDOWN = 4
const PLAY_MS = 10_000
/** A render per frame would make it 1. */
const COMMITS_LIMIT = 0.5

interface Play {
  readonly name: string
  readonly records: FrameRecord[]
  /** On the main thread: all of the page's scripts, and all of its work. */
  scriptMs: number
  busyMs: number
}

async function threadTimes(session: CDPSession): Promise<Pick<Play, 'scriptMs' | 'busyMs'>> {
  const { metrics } = await session.send('Performance.getMetrics')
  const ms = (name: string): number => 1000 * (metrics.find((metric) => metric.name === name)?.value ?? NaN)
  return { scriptMs: ms('ScriptDuration'), busyMs: ms('TaskDuration') }
}

function total(records: readonly FrameRecord[], field: keyof FrameRecord): number {
  return records.reduce((sum, record) => sum + record[field], 0)
}

async function steerAndRecord(page: Page, { keys }: Scene, ms: number): Promise<FrameRecord[]> {
  const recording = page.evaluate((limit) => recordPlay(limit), ms)
  // At half the pace of the count, which is nearer a player's.
  for (let press = 0; ; press += 2) {
    await page.keyboard.press(`Arrow${keys[press % keys.length]}`)
    const records = await Promise.race([recording, page.waitForTimeout(2 * KEY_EVERY_MS)])
    if (records) return records
  }
}

async function openHome({ newDevice }: Lab, origin: string): Promise<Page> {
  const page = await newDevice(DENSE_PHONE)
  await page.addInitScript(installFrameProbe)
  await page.goto(origin)
  await page.evaluate(() => navigator.serviceWorker.ready)
  return page
}

async function count(page: Page, scene: Scene): Promise<PixelCount> {
  await startStopped(page, scene)
  const pixels = await countPixels(page, COUNTED_MS, scene.keys)
  await page.close()
  return pixels
}

async function play(page: Page, scene: Scene): Promise<Play> {
  await setUp(page, scene)
  await page.getByTestId('start').click()
  const session = await page.context().newCDPSession(page)
  await session.send('Performance.enable')
  await session.send('Emulation.setCPUThrottlingRate', { rate: SLOWDOWN })
  const result: Play = { name: scene.name, records: [], scriptMs: 0, busyMs: 0 }
  for (;;) {
    await page.locator('[data-phase="playing"]').waitFor()
    const before = await threadTimes(session)
    result.records.push(...(await steerAndRecord(page, scene, PLAY_MS - total(result.records, 'ms'))))
    const after = await threadTimes(session)
    result.scriptMs += after.scriptMs - before.scriptMs
    result.busyMs += after.busyMs - before.busyMs
    if (total(result.records, 'ms') >= PLAY_MS) break
    await page.keyboard.press('KeyR')
  }
  await page.close()
  for (const field of ['ticks', 'commits', 'drawingMs'] as const) {
    if (!(total(result.records, field) > 0)) throw new Error(`No ${field} were seen in ${scene.name}`)
  }
  return result
}

interface Result {
  readonly pixels: PixelCount
  readonly timed: Play
}

function describe({ pixels, timed: { records, scriptMs, busyMs } }: Result): string {
  const perFrame = (ms: number): string => `${(ms / records.length).toFixed(1)} ms`
  return (
    `at most ${(pixels.most / 1e6).toFixed(2)} M in one of ${pixels.frames} frames; with the CPU slowed ${SLOWDOWN} ×, ` +
    `a frame every ${perFrame(total(records, 'ms'))}, with ${perFrame(scriptMs)} of script ` +
    `(${perFrame(total(records, 'drawingMs'))} of it drawing) and ${perFrame(busyMs - scriptMs)} of the browser's work`
  )
}

function pixelRow({ name, pixelLimit }: Scene, tandem: Result, release1: Result): Row {
  return {
    title: `Canvas pixels updated a frame, ${name}`,
    unit: 'M',
    figures: { tandem: tandem.pixels.mean / 1e6, release1: release1.pixels.mean / 1e6 },
    target: `at most ${pixelLimit / 1e6} M`,
    met: tandem.pixels.mean <= pixelLimit,
    note: `${describe(tandem)}. Release 1: ${describe(release1)}.`,
  }
}

function commitRow(plays: readonly Play[]): Row {
  const perFrame = Math.max(...plays.map(({ records }) => total(records, 'commits') / records.length))
  const perTick = plays.map(
    ({ name, records }) => `${name} ${(total(records, 'commits') / total(records, 'ticks')).toFixed(1)}`,
  )
  return {
    title: 'React commits per frame, worst game',
    unit: '',
    figures: { tandem: perFrame },
    target: `no render per frame (under ${COMMITS_LIMIT})`,
    met: perFrame < COMMITS_LIMIT,
    note: `Commits follow ticks and key presses. Per tick: ${perTick.join(', ')}.`,
  }
}

export const frames: Measure = {
  name: 'frames',
  async run(lab) {
    const oldServer = await startServer('127.0.0.1', { command: RELEASE_1_COMMAND })
    const measure = async (origin: string, scene: Scene): Promise<Result> => ({
      pixels: await count(await openHome(lab, origin), scene),
      timed: await play(await openHome(lab, origin), scene),
    })
    try {
      const rows: Row[] = []
      const plays: Play[] = []
      for (const scene of SCENES) {
        const tandem = await measure(lab.server.origin, scene)
        rows.push(pixelRow(scene, tandem, await measure(oldServer.origin, scene)))
        plays.push(tandem.timed)
      }
      return [...rows, commitRow(plays)]
    } finally {
      await oldServer.stop()
    }
  },
}
