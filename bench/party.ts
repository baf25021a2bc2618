// Plays the maze among 2 to 8 devices on a simulated network with a fake clock: `npm run -s bench:party`.
import { cpus } from 'node:os'
import * as prng from 'lib0/prng'
import { chooseHeading } from '../src/games/maze/bot/bot.ts'
import { maze } from '../src/games/maze/rules/rules.ts'
import type { MazeState } from '../src/games/maze/rules/state.ts'
import { seatsOf } from '../src/match/game.ts'
import { companyOf, Players, type Player } from '../src/testing/players.ts'
import { notePicture, stillShare, type Pictures } from '../src/testing/stillness.ts'
import { installFakeTime } from './fake-time.ts'

const PLAY_MS = 300_000
const TICK_MS = 160
const ROUND_TRIP_MS = 150
const JITTER_MS = 20
const MOST_STILL = 0.03

interface Scene {
  readonly seats: number
  readonly watchers: number
  readonly path: 'direct' | 'relay'
  readonly loss: number
}

const SCENES: readonly Scene[] = [
  { seats: 2, watchers: 0, path: 'direct', loss: 0.02 },
  { seats: 4, watchers: 0, path: 'direct', loss: 0.02 },
  { seats: 4, watchers: 4, path: 'direct', loss: 0.02 },
  { seats: 4, watchers: 4, path: 'relay', loss: 0 },
  { seats: 4, watchers: 4, path: 'relay', loss: 0.02 },
]

let wokeHost = false
let hostMs = 0
const advance = installFakeTime((spentMs) => {
  if (wokeHost) hostMs += spentMs
  wokeHost = false
})

/** Steers by what its own screen shows, at any moment of a tick, and always wants a rematch. */
function actAsPerson({ controls, view, host }: Player, random: () => number): Pictures {
  const pictures: Pictures = []
  function steer(): void {
    const shown = view()
    if (shown?.phase !== 'playing' || !shown.seat || shown.pending[shown.seat].length > 0) return
    const heading = chooseHeading(shown.state as MazeState, shown.seat)
    if (heading && heading !== shown.headings[shown.seat]) controls.send(shown.seat, heading)
  }
  controls.subscribe(() => {
    const shown = view()
    if (shown?.seat && shown.outcome && !shown.rematch[shown.seat]) controls.rematch()
    if (shown && notePicture(pictures, shown)) host.clock.after(random() * TICK_MS, steer)
  })
  return pictures
}

async function play({ seats, watchers, path, loss }: Scene, playMs: number): Promise<string[]> {
  const generator = prng.create(1)
  const random = (): number => prng.real53(generator)
  const room = new Players([{ game: maze }])
  const { network } = room
  // The relay has two legs each way.
  const legs = path === 'relay' ? 2 : 1
  const line = { latencyMs: Math.round(ROUND_TRIP_MS / 2 / legs), jitterMs: JITTER_MS / legs }
  Object.assign(network, { ...line, random, logging: false, directBlocked: path === 'relay' })
  const ids = Array.from({ length: seats + watchers }, (_, at) => `device-${at}`)
  const devices: Player[] = []
  for (const [at, id] of ids.entries()) {
    const company = companyOf([id], ...ids.filter((other) => other !== id).map((other) => [other] as const))
    devices.push(
      await room.sit(String(at), company, { rate: at % 2 ? 1.001 : 0.999, startsAt: at * 777_000 }),
    )
  }
  await advance(10_000)
  for (const [at, seat] of seatsOf(seats).entries()) devices[at]?.controls.seating.sit(seat, null)
  await advance(1000)
  const [first] = devices
  if (!first) throw new Error('There is no host')

  const { clock, up, down } = first.host
  const after = clock.after.bind(clock)
  clock.after = (ms, action) => after(ms, () => ((wokeHost = true), action()))
  network.beforeDelivery = (to) => void (wokeHost ||= to === first.host)
  network.loss = loss / legs
  const screens = devices.map((device) => actAsPerson(device, random))
  const before = { up: up.bytes, down: down.bytes, hostMs }
  first.controls.startSeated({ game: maze.id, options: { mode: 'classic', monsters: 2, start: 'fair' } })
  await advance(playMs)

  const ticks = new Set(first.shown.map(({ id, tick }) => `${id} ${tick}`)).size
  const shares = screens.map(stillShare)
  const worst = (some: number[]): string =>
    some.length > 0 ? `${(100 * Math.max(...some)).toFixed(2)}%` : ''
  const cells = [
    `${seats} + ${watchers}, ${path}, ${100 * loss}%`,
    worst(shares.slice(0, seats)),
    worst(shares.slice(seats)),
    `${Math.round((up.bytes - before.up) / ticks)} B`,
    `${Math.round((down.bytes - before.down) / ticks)} B`,
    `${((hostMs - before.hostMs) / ticks).toFixed(2)} ms`,
    String(ticks),
    shares.every((share) => share < MOST_STILL) && network.refusals.length === 0 ? 'met' : '**missed**',
  ]
  for (const { host } of devices) host.crash()
  return cells
}

// So that the first scene is not the one that warms the compiler.
await play({ seats: 4, watchers: 0, path: 'direct', loss: 0.02 }, PLAY_MS / 10)
const HEADINGS = [
  'Seats + watchers, path, loss',
  'Still: seats',
  'Watchers',
  'Host sends',
  'Receives',
  'Its CPU',
  'Ticks',
  'Result',
]
for (const cells of [HEADINGS, HEADINGS.map(() => '---')]) console.log(`| ${cells.join(' | ')} |`)
for (const scene of SCENES) console.log(`| ${(await play(scene, PLAY_MS)).join(' | ')} |`)
console.log(`\nMeasured on ${cpus()[0]?.model.trim()}, Node ${process.versions.node}.`)
process.exit()
