import * as prng from 'lib0/prng'
import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest'
import { effort } from '../../testing/effort.ts'
import { BOT_INPUT, numbersGame, Party, pass } from './testing/party.ts'

// To search further: PARTY_SEEDS=100. To repeat one failure: PARTY_FIRST_SEED=42 PARTY_SEEDS=1.
const FIRST_SEED = Number(process.env.PARTY_FIRST_SEED ?? 1)
const seeds = (count) =>
  Array.from({ length: Number(process.env.PARTY_SEEDS ?? count) }, (_, index) => FIRST_SEED + index)

beforeEach(() => vi.useFakeTimers({ now: 1_800_000_000_000 }))
afterEach(() => {
  vi.useRealTimers()
  vi.restoreAllMocks()
})

async function onPoorLines(people, seed, ticks, game = numbersGame) {
  const party = new Party({ people, watchers: 1, seed, game })
  Object.assign(party.players.network, { latencyMs: 40, jitterMs: 30, loss: 0.02 })
  party.diskMs = 300
  await party.start(ticks)
  return party
}

const field = (party, names, name) => Array.from(names).map((each) => party.page(each).view()[name])

describe.for(seeds(1))('seed %i', { timeout: 60_000 }, (seed) => {
  test('a host that was cut off comes back as a guest, and its last ticks count for nothing', async () => {
    const party = await onPoorLines(3, seed, 50)
    party.onPublish = (name, tick) => name === 'A' && tick === 10 && party.split('A', 'BCW')
    await party.until(() => party.page('A').view().tick >= 10)
    await party.untilPlaying('BCW')
    await party.until(() => party.page('B').view().tick > 16)
    expect(field(party, 'BCW', 'bots')).toEqual([['A'], ['A'], ['A']])
    expect(party.page('A').view()).toMatchObject({ phase: 'paused', canFinishAgainstBot: true })
    party.split()
    await party.untilPlaying('ABCW')
    await party.until(() => party.page('A').view().bots.length === 0)
    await party.finish()
    const { state, grid } = party.page('A').view()
    expect(state.A.map(([, input]) => input)).toContain(BOT_INPUT)
    expect(state.A.at(-1)[1]).not.toBe(BOT_INPUT)
    const term = [...party.terms.keys()].at(-1).split('/')[1]
    expect(party.page('A').store.get(`array/${term}`)).toBe(grid)
  })

  test.for([
    ['nobody else', 3, ['A', 'BCW']],
    ['a watcher', 3, ['AW', 'BC']],
    ['half of the seats', 4, ['ABW', 'CD']],
  ])('a result that only its host and %s hold is not shown', async ([, people, sides]) => {
    const party = await onPoorLines(people, seed, 12)
    party.onPublish = (name, tick) => name === 'A' && tick === 12 && party.split(...(sides as string[]))
    await party.until(() => party.terms.values().next().value.tick === 12)
    party.onPublish = () => {}
    if (people === 3) await party.finish('BC')
    else await party.play(8000)
    for (const name of sides[0]) {
      expect(party.page(name).view().outcome).toBe(null)
      expect(party.page(name).view().state.tick).toBeLessThan(12)
    }
    party.split()
    await party.finish()
  })

  test.for([3, 2])(
    'the stale keys of a host of %i do not harm the next match, between two others',
    async (players) => {
      const party = new Party({ people: players, watchers: 3 - players, seed })
      const [host, guest] = party.names.slice(1)
      await party.start(1000)
      // It publishes once more, but nobody gets that.
      party
        .page('A')
        .store.subscribe(
          ({ local, updated }) =>
            local && updated.includes('array') && !party.watchersMayPlay && party.split('A', host + guest),
        )
      await party.play(1000)
      party.watchersMayPlay = true
      party
        .page(host)
        .controls.takeSeat({ game: 'diary', options: { ticks: 60 }, seat: 'A', rival: `device-${guest}` })
      await party.until(
        () => party.page(guest).view().id !== party.page('A').view().id && party.page(guest).view().tick > 12,
      )
      const { shown } = party.page(guest)
      shown.length = 0
      // The guest gets them first.
      party.split('A' + guest, host + guest)
      await party.until(() => party.page(guest).view().phase === 'over')
      expect(shown.length).toBeGreaterThan(40)
      for (const [at, { tick, grid }] of shown.entries()) {
        expect(grid).toBe(String(tick))
        expect(tick).toBeGreaterThanOrEqual(shown[at - 1]?.tick ?? 0)
      }
    },
  )

  test('a result that a majority holds outlives its host', async () => {
    const party = await onPoorLines(3, seed, 12)
    party.onPublish = (name, tick) => name === 'A' && tick === 12 && party.split('AB', 'CW')
    await party.finish('A')
    party.page('A').host.crash()
    party.page('B').host.crash()
    await party.load('B')
    party.split('BCW')
    await party.finish('BCW')
  })

  test.for([
    ['two guests', ['ABDW', 'ACDW'], []],
    ['the host and a guest', ['ABCW', 'BCDW'], ['D']],
  ])('with the link between %s broken, play goes on under the same host', async ([, sides, bots]) => {
    const party = await onPoorLines(4, seed, 40)
    party.split(...(sides as string[]))
    await party.finish('ABCW')
    expect(party.page('A').view().bots).toEqual(bots)
    expect(party.terms.size).toBe(1)
    await party.finish()
  })

  test('two who leave at once, the host among them, are replaced by bots for good', async () => {
    const party = await onPoorLines(4, seed, 24)
    for (const name of 'AC') party.page(name).controls.leave()
    for (const name of 'AC') void party.page(name).controls.close()
    await party.until(() => party.page('B').view().left.A && party.page('B').view().left.C)
    for (const name of 'AC') party.page(name).host.crash()
    await party.finish('BDW')
    expect(party.page('W').view()).toMatchObject({ bots: ['A', 'C'], left: { A: true, B: false, C: true } })
    const rows = party.page('W').controls.standings()
    expect(rows.filter(({ person }) => /[AC]$/.test(person))).toMatchObject([{ points: 0 }, { points: 0 }])
  })

  test('two against two both wait, each may finish against bots, and the rest go on once they meet', async () => {
    const party = await onPoorLines(4, seed, 30)
    party.split('ABW', 'CD')
    await party.play(2500)
    const ticks = field(party, 'ABCDW', 'tick')
    await party.play(8000)
    expect(field(party, 'ABCDW', 'tick')).toEqual(ticks)
    expect(field(party, 'ABCDW', 'canFinishAgainstBot')).toEqual([true, true, true, true, false])
    for (const name of 'AC') party.page(name).controls.finishAgainstBot()
    await party.finish('AC')
    expect(party.page('C').view()).toMatchObject({ lineup: 'bot', seat: 'C', bots: ['A', 'B', 'D'] })
    expect(field(party, 'BD', 'phase')).toEqual(['paused', 'paused'])
    party.split()
    await party.finish('BDW')
  })
})

function mishapsOf(party: Party): [string, () => unknown][] {
  const { random, names, people, players } = party
  const name = prng.oneOf(random, names)
  const { host, controls } = party.page(name)
  const ms = prng.oneOf(random, [60, 900, 2500, 4200, 5500, 9000])
  const during = async (set) => {
    set(true)
    await party.play(ms)
    set(false)
  }
  const some = () => names.filter(() => prng.bool(random)).join('')
  const rest = (side) => names.filter((each) => !side.includes(each)).join('')
  const side = some()
  const hosting = [...party.terms.values()].at(-1).page.id.at(-1)
  const crash = async (victims) => {
    for (const each of victims) party.page(each).host.crash()
    await party.play(ms)
    for (const each of victims) await party.load(each)
  }
  const mishaps = {
    [`cut ${name} off`]: () => during((on) => (host.cutOff = on)),
    [`cut the host, ${hosting}, off`]: () => during((on) => (party.page(hosting).host.cutOff = on)),
    [`hide ${name}`]: () => during((on) => controls.setShown(!on)),
    [`pause ${name}`]: async () => {
      await during((on) => on && controls.pause())
      controls.resume()
    },
    [`split ${side} from the rest`]: () => party.split(side, rest(side)),
    [`break the link from ${name} to ${hosting}`]: () => party.split(rest(name), rest(hosting)),
    'mend every link': () => party.split(),
    'toggle the direct path': () => (players.network.directBlocked = !players.network.directBlocked),
    'change the latency': () => (players.network.latencyMs = prng.oneOf(random, [1, 40, 120, 250])),
    [`crash ${name}`]: () => crash([name]),
    [`crash the host, ${hosting}`]: () => crash([hosting]),
    [`crash ${side}`]: () => crash(side.split('')),
    [`${name} leaves`]: () => name !== people[1] && controls.leave(),
  }
  return Object.entries(mishaps).map(([label, run]) => [`${label} (${ms} ms)`, run])
}

test.for(seeds(effort({ quick: 1, full: 4, thorough: 200 })))(
  'a party comes through random mishaps with one term at a time and one result (seed %i)',
  { timeout: 120_000 },
  async (seed, { onTestFailed }) => {
    const log = []
    onTestFailed(() => console.error([`Seed ${seed}:`, ...log].join('\n  ')))
    // Some matches end in the midst of the mishaps.
    const party = await onPoorLines(3 + (seed % 2), seed, [60, 15, 30][seed % 3], {
      ...numbersGame,
      isDone: ({ tick }, seat) => tick > 20 && 'AC'.includes(seat),
    })
    for (let count = 0; count < 12; count++) {
      const [label, run] = prng.oneOf(party.random, mishapsOf(party))
      const afterMs = prng.oneOf(party.random, [0, 400, 2200, 4500, 7000])
      log.push(`${label}, then play for ${afterMs} ms`)
      await run()
      await party.play(afterMs)
    }
    party.split()
    party.players.network.latencyMs = 40
    // Devices that gave each other up announce themselves again on a new socket, as after a real outage.
    for (const up of [false, true]) party.players.network.setServerUp(up)
    await pass(5000)
    // Whoever paused may have crashed since.
    party.page('B').controls.resume()
    await party.finish()
  },
)
