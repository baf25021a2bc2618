import { setTimeout as letTimePass } from 'node:timers/promises'
import { expect } from '@playwright/test'
import type { Device } from '../harness/device.ts'
import { expectNoTickUndone, expectOneHistory, type Frame } from '../harness/frames.ts'
import { changeAddress, cutOff, cutPeerPath, healNetwork } from '../harness/network.ts'
import { pair, startMaze } from '../harness/pairing.ts'
import type { TestServer } from '../harness/server.ts'

/** What each of the two screens showed, from the start of an outage until play was steady again. */
type Screens = readonly [readonly Frame[], readonly Frame[]]

// Each function named `…At` gives the time at which something was true of both screens, or Infinity if it never was.

function onBoth(screens: Screens, find: (frames: readonly Frame[]) => Frame | undefined): number {
  return Math.max(...screens.map((frames) => find(frames)?.at ?? Infinity))
}

/** The first new tick after a frame that fits. */
function tickAfter(frames: readonly Frame[], fits: (frame: Frame) => boolean): Frame | undefined {
  const start = frames.find(fits)
  return start && frames.find(({ tick, phase }) => phase === 'playing' && tick > start.tick)
}

/** A page that was frozen may wake straight into the countdown. */
function wasPaused(frames: readonly Frame[]): boolean {
  return frames.some(({ phase }) => phase !== 'playing')
}

/** The countdown after the last pause. Where play never stopped, it is a tick after the network's return. */
function resumption(frames: readonly Frame[], returnedAt: number): Frame | undefined {
  if (!wasPaused(frames)) return tickAfter(frames, ({ at }) => at >= returnedAt)
  return frames
    .slice(frames.findLastIndex(({ phase }) => phase === 'paused') + 1)
    .find(({ phase }) => phase === 'countdown')
}

function resumedAt(screens: Screens, returnedAt: number): number {
  return onBoth(screens, (frames) => resumption(frames, returnedAt))
}

/** Having resumed, both have shown the same tick with the same board and scores. */
function equalAt(screens: Screens, returnedAt: number): number {
  const stateOf = ({ tick, grid, scoreA, scoreB }: Frame) => [tick, grid, scoreA, scoreB].join()
  const [first, second] = screens.map((frames) => {
    const since = resumption(frames, returnedAt)?.at ?? Infinity
    return frames.filter(({ at }) => at >= since)
  })
  const shared = first!.find((frame) => second!.some((other) => stateOf(other) === stateOf(frame)))
  if (!shared) return Infinity
  return Math.max(shared.at, second!.find((other) => stateOf(other) === stateOf(shared))!.at)
}

/** Direct, and from then on nothing else. */
function directAt(screens: Screens): number {
  return onBoth(screens, (frames) => frames[frames.findLastIndex(({ path }) => path !== 'direct') + 1])
}

/** A tick has been played since the screen named the relay. */
function relayedAt(screens: Screens): number {
  return onBoth(screens, (frames) => tickAfter(frames, ({ path }) => path === 'relay'))
}

/** Milliseconds from the network's return, or for `relayed` from the cut. */
const LIMITS = { resumed: 2000, equal: 2000, direct: 10_000, relayed: 2000 }
type Figure = keyof typeof LIMITS
const FIGURES = Object.keys(LIMITS) as Figure[]

/** Longer than a device takes to notice a dead link, so that the calm before that is not taken for recovery. */
const STEADY_MS = 2000
const GIVE_UP_MS = 60_000

/** The host is on host a of the private LAN, and the guest on b. */
interface Stage {
  readonly server: TestServer
  readonly host: Device
  readonly guest: Device
}

type Mend = () => Promise<void> | void

/** Each starts an outage and returns what ends it. Where either device can be hit, they take turns. */
const KINDS = {
  'all traffic cut': (_stage, hitsHost) => cutOff(hitsHost ? 'a' : 'b').then(() => healNetwork),
  'peer path cut': () => cutPeerPath().then(() => healNetwork),
  'address change': () => changeAddress().then(() => () => {}),
  'frozen page': ({ host, guest }, hitsHost) => freeze(hitsHost ? host : guest),
  'server restart': ({ server }) => server.stop().then(() => () => server.startAgain()),
} satisfies Record<string, (stage: Stage, hitsHost: boolean) => Promise<Mend>>

export interface Outage {
  readonly kind: keyof typeof KINDS
  readonly seconds: number
}

type Result = { outage: string; paused: boolean } & Partial<Record<Figure, number>>

/** Stops the renderers of the device's browser, timers and WebRTC alike, with no warning to the page. */
async function freeze({ page }: Device): Promise<Mend> {
  const session = await page.context().browser()!.newBrowserCDPSession()
  const { processInfo } = await session.send('SystemInfo.getProcessInfo')
  await session.detach()
  const renderers = processInfo.filter(({ type }) => type === 'renderer')
  expect(renderers).not.toEqual([])
  for (const { id } of renderers) process.kill(id, 'SIGSTOP')
  return () => {
    for (const { id } of renderers) process.kill(id, 'SIGCONT')
  }
}

/** Gives up quietly: the figures then say what never happened. */
async function waitForSteadyPlay(devices: readonly Device[], since: number): Promise<void> {
  const isSteady = ({ lastFrame: { at, phase, path } }: Device) =>
    at >= since + STEADY_MS && phase === 'playing' && path === 'direct'
  while (!devices.every(isSteady) && Date.now() < since + GIVE_UP_MS) await letTimePass(50)
}

async function measure(stage: Stage, { kind, seconds }: Outage, hitsHost: boolean): Promise<Result> {
  const { host, guest } = stage
  const [hostFrames, guestFrames] = [host.frames.length, guest.frames.length]
  const mend = await KINDS[kind](stage, hitsHost)
  const cutAt = Date.now()
  await letTimePass(seconds * 1000)
  await mend()
  const returnedAt = Date.now()
  await waitForSteadyPlay([host, guest], returnedAt)

  const screens: Screens = [host.frames.slice(hostFrames), guest.frames.slice(guestFrames)]
  const sinceReturn = (at: number) => Math.max(0, at - returnedAt)
  return {
    outage: seconds > 0 ? `${kind}, ${seconds} s` : kind,
    paused: screens.some(wasPaused),
    resumed: sinceReturn(resumedAt(screens, returnedAt)),
    equal: sinceReturn(equalAt(screens, returnedAt)),
    direct: sinceReturn(directAt(screens)),
    ...(kind === 'peer path cut' && { relayed: relayedAt(screens) - cutAt }),
  }
}

function missed(result: Result): boolean {
  return FIGURES.some((figure) => (result[figure] ?? 0) > LIMITS[figure])
}

function summarise(results: readonly Result[]): Record<string, number> {
  const slowest = FIGURES.filter((figure) => results.some((result) => figure in result)).map((figure) => [
    figure,
    Math.max(...results.map((result) => result[figure] ?? 0)),
  ])
  return {
    outages: results.length,
    paused: results.filter(({ paused }) => paused).length,
    missed: results.filter(missed).length,
    ...Object.fromEntries(slowest),
  }
}

function printTable(results: readonly Result[]): void {
  const names = [...new Set(results.map(({ outage }) => outage))].toSorted(
    new Intl.Collator('en', { numeric: true }).compare,
  )
  const rows = names.map((name) => [name, summarise(results.filter(({ outage }) => outage === name))])
  console.log("The slowest of each kind, in ms from the network's return (relayed: from the cut)")
  console.table({ ...Object.fromEntries(rows), all: summarise(results), limit: LIMITS })
}

/** Takes one match through all the outages, prints the figures, and only then fails if any was over its limit. */
export async function expectRecoveryFrom(stage: Stage, outages: readonly Outage[]): Promise<void> {
  const { server, host, guest } = stage
  await pair(host, guest, server.lanOrigin!)
  // With no monsters the match never ends.
  await startMaze(host, guest, 0)

  const results: Result[] = []
  for (const [index, outage] of outages.entries()) {
    // Players on the move make a stale board differ from a fresh one.
    for (const device of [host, guest]) await device.steer(index % 2 ? 'Down' : 'Up')
    const earlier = outages.slice(0, index).filter(({ kind }) => kind === outage.kind)
    results.push(await measure(stage, outage, earlier.length % 2 === 1))
  }

  printTable(results)
  expect(results.filter(missed), 'Outages over a limit').toEqual([])
  expectOneHistory(host, guest)
  for (const device of [host, guest]) expectNoTickUndone(device)
}
