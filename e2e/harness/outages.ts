import { setTimeout as letTimePass } from 'node:timers/promises'
import { expect } from '@playwright/test'
import type { Device } from './device.ts'
import { expectNoTickUndone, expectOneHistory } from './history.ts'
import { changeAddress, cutOff, cutPeerPath, healNetwork } from './network.ts'
import { pair, startMaze } from './pairing.ts'
import { directAt, equalAt, relayedAt, resumedAt, type Screens, wasPaused } from './recovery.ts'
import type { TestServer } from './server.ts'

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
