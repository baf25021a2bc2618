import { afterEach, beforeEach, expect, test, vi } from 'vitest'
import { effort } from '../../testing/effort.ts'
import { Players } from '../../testing/players.ts'
import { gomoku } from './rules/rules.ts'

const pass = (ms) => vi.advanceTimersByTimeAsync(ms)
const NAMES = ['alice', 'bob']
const OUTAGE_MS = 4000
const MESSAGES_PER_CUT = effort({ quick: 7, full: 1 })

/** Who does what. The guest takes a stone back, so a move applied twice would find its point free. */
const SCRIPT = [
  ...[
    [0, 0],
    [1, 99],
  ].map(([who, cell]) => [who, { kind: 'place', cell }]),
  [1, { kind: 'ask-takeback' }],
  [0, { kind: 'allow' }],
  ...[30, 1, 31, 2, 32, 3, 33, 4].map((cell, index) => [(index + 1) % 2, { kind: 'place', cell }]),
]

/** The state after each line of the script, from the rules alone. */
function expectedStates(first) {
  const states = [first]
  for (const [who, input] of SCRIPT) {
    const state = states.at(-1)
    states.push(gomoku.step(state, { A: [], B: [], ['AB'[who]]: [{ ...input, at: state.moveNumber }] }))
  }
  return states
}

beforeEach(() => vi.useFakeTimers())
afterEach(() => {
  vi.clearAllTimers()
  vi.useRealTimers()
})

/**
 * Plays the script, with `fault` striking just before or after the message numbered `cutAt`.
 * Returns how many messages were delivered.
 */
async function playThrough({ webrtc, cutAt = -1, when, fault, victim }) {
  vi.clearAllTimers()
  const players = new Players([{ game: gomoku }])
  const sit = (who, storage) => players.sit(NAMES[who], NAMES[1 - who], { webrtc, storage })
  const devices = [await sit(0), await sit(1)]
  const everyDevice = [...devices]
  await pass(1000)
  devices[0].controls.takeSeat({ game: 'gomoku', options: { size: 15, level: 'easy' }, seat: 'A' })
  await pass(200)
  const states = expectedStates(devices[0].view().state)
  const label = `${fault} of ${NAMES[victim]} ${when} message ${cutAt}`

  let [messages, struck, mended] = [0, false, false]
  function strike() {
    struck = true
    if (fault === 'crash') devices[victim].host.crash()
    else devices[victim].host.cutOff = true
  }
  players.network.beforeDelivery = () => {
    if (messages++ !== cutAt) return
    if (when === 'before') strike()
    else queueMicrotask(strike)
  }

  async function until(done) {
    for (let waited = 0; !done() || (struck && !mended); waited++) {
      if (waited > 3000) throw new Error(`The game is stuck: ${label}`)
      await pass(10)
      if (!struck || mended) continue
      await pass(fault === 'crash' ? 100 : OUTAGE_MS)
      if (fault === 'crash') everyDevice.push((devices[victim] = await sit(victim, devices[victim].storage)))
      else devices[victim].host.cutOff = false
      mended = true
    }
  }

  // Each input is entered once, and never again: the match itself must see it through.
  for (const [step, [who, input]] of SCRIPT.entries()) {
    await until(() => devices[who].view()?.tick === step && devices[who].view().phase === 'playing')
    devices[who].controls.send('AB'[who], { ...input, at: states[step].moveNumber })
    await pass(0)
  }
  await until(() => devices.every(({ view }) => view()?.phase === 'over'))

  expect(struck, label).toBe(cutAt >= 0)
  for (const { view } of devices) {
    expect(view(), label).toMatchObject({ tick: SCRIPT.length, tally: { A: 1, B: 0, draws: 0 } })
    expect(view().state.stones, label).toEqual([0, 30, 1, 31, 2, 32, 3, 33, 4])
  }
  for (const { shown } of everyDevice) {
    const ticks = shown.map(({ tick }) => tick)
    expect(ticks, label).toEqual(ticks.toSorted((a, b) => a - b))
    for (const { tick, state } of shown) expect(state, label).toEqual(states[tick])
  }
  return messages
}

const CASES = [true, false].flatMap((webrtc) =>
  ['outage', 'crash'].flatMap((fault) =>
    [0, 1].map((victim) => ({
      webrtc,
      fault,
      victim,
      path: webrtc ? 'direct' : 'relay',
      name: NAMES[victim],
    })),
  ),
)

test.each(CASES)(
  'every move lands exactly once: $fault of $name before and after each message, $path link',
  async (setting) => {
    const messages = await playThrough(setting)
    expect(messages).toBeGreaterThan(SCRIPT.length)
    for (let cutAt = 0; cutAt < messages; cutAt += MESSAGES_PER_CUT) {
      for (const when of ['before', 'after']) await playThrough({ ...setting, cutAt, when })
    }
  },
)
