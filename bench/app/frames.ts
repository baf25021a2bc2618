import type { CDPSession, Page } from '@playwright/test'
import { percentile, type Lab, type Measure, type Row } from '../measure.ts'
import { installFrameProbe, type FrameRecord } from './frame-probe.ts'

const SLOWDOWN = 4
const PIXEL_RATIO = 3
const PLAY_MS = 15_000
const FRAME_LIMIT_MS = 20
const TARGET_PERCENT = 99
/** A render per frame would make it 1. */
const COMMITS_LIMIT = 0.5
const KEY_EVERY_MS = 400

interface Scene {
  readonly game: string
  /** From the test id of a `<select>` to its value. */
  readonly choices: Readonly<Record<string, string>>
  /** Pressed in turn, again and again. */
  readonly keys: readonly string[]
}

const SCENES: readonly Scene[] = [
  {
    game: 'maze',
    choices: { 'option-mode': 'arcade', 'option-monsters': '4' },
    keys: ['Right', 'Up', 'Right', 'Down', 'Left', 'Up'],
  },
  {
    game: 'snake',
    choices: { lineup: 'bot', 'option-wrap': 'true', 'option-playOn': 'true' },
    keys: ['Right', 'Up', 'Right', 'Down'],
  },
  {
    game: 'hide',
    choices: { 'option-role': 'seeker', 'option-seconds': '60', 'option-map': 'classic' },
    keys: ['Up', 'Right', 'Up', 'Right', 'Down', 'Right', 'Down', 'Left'],
  },
]

interface Play {
  readonly game: string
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
  for (let press = 0; ; press++) {
    await page.keyboard.press(`Arrow${keys[press % keys.length]}`)
    const records = await Promise.race([recording, page.waitForTimeout(KEY_EVERY_MS)])
    if (records) return records
  }
}

async function play({ server, newDevice }: Lab, scene: Scene): Promise<Play> {
  const page = await newDevice({ deviceScaleFactor: PIXEL_RATIO, isMobile: true })
  await page.addInitScript(installFrameProbe)
  await page.goto(server.origin)
  await page.evaluate(() => navigator.serviceWorker.ready)
  await page.getByTestId(`solo-${scene.game}`).click()
  for (const [id, value] of Object.entries(scene.choices)) await page.getByTestId(id).selectOption(value)
  await page.getByTestId('start').click()

  const session = await page.context().newCDPSession(page)
  await session.send('Performance.enable')
  await session.send('Emulation.setCPUThrottlingRate', { rate: SLOWDOWN })
  const result: Play = { game: scene.game, records: [], scriptMs: 0, busyMs: 0 }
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
    if (!(total(result.records, field) > 0)) throw new Error(`No ${field} were seen in ${scene.game}`)
  }
  return result
}

function frameRow({ game, records, scriptMs, busyMs }: Play): Row {
  const percent = (100 * records.filter(({ ms }) => ms <= FRAME_LIMIT_MS).length) / records.length
  const perFrame = (ms: number): string => `${(ms / records.length).toFixed(1)} ms`
  const slowDrawing = percentile(
    records.map(({ drawingMs }) => drawingMs),
    0.99,
  )
  return {
    title: `Frames within ${FRAME_LIMIT_MS} ms, CPU slowed ${SLOWDOWN} ×, ${game}`,
    unit: '%',
    figures: { tandem: percent },
    target: `at least ${TARGET_PERCENT}%`,
    met: percent >= TARGET_PERCENT,
    note:
      `${records.length} frames in ${PLAY_MS / 1000} s. A frame takes ${perFrame(scriptMs)} of script, ` +
      `of which drawing is ${perFrame(total(records, 'drawingMs'))} (p99 ${slowDrawing.toFixed(1)} ms), ` +
      `and ${perFrame(busyMs - scriptMs)} of the browser's own work on that thread, which includes rastering.`,
  }
}

function commitRow(plays: readonly Play[]): Row {
  const perFrame = Math.max(...plays.map(({ records }) => total(records, 'commits') / records.length))
  const perTick = plays.map(
    ({ game, records }) => `${game} ${(total(records, 'commits') / total(records, 'ticks')).toFixed(1)}`,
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
    const plays: Play[] = []
    for (const scene of SCENES) plays.push(await play(lab, scene))
    return [...plays.map(frameRow), commitRow(plays)]
  },
}
