import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest'
import { memoryStorage } from '../store/storage/memory.ts'
import { diaryGame, Players } from '../testing/players.ts'

const COUNTDOWN_MS = 2100
const pass = (ms) => vi.advanceTimersByTimeAsync(ms)
const choice = { game: 'diary', options: { ticks: 10_000 } }

beforeEach(() => vi.useFakeTimers())
afterEach(() => vi.useRealTimers())

async function play(game, { storage, attachment } = {}) {
  const players = new Players([{ game }])
  const [alice, bob] = [await players.sit('alice', 'bob', { storage }), await players.sit('bob', 'alice')]
  await pass(1000)
  alice.controls.takeSeat({ ...choice, seat: 'A', attachment })
  await pass(50)
  return { players, alice, bob }
}

describe('a game of turns', () => {
  const turns = { ...diaryGame, tickMs: undefined }

  test('starts with no countdown and steps only at an input, which is pending until then', async () => {
    const { alice, bob } = await play(turns)
    expect(bob.view()).toMatchObject({ phase: 'playing', tick: 0 })
    bob.controls.send('B', 3)
    expect(bob.view().pending).toEqual({ A: [], B: [3], C: [], D: [] })
    await pass(60_000)
    expect(bob.view()).toMatchObject({ tick: 1, pending: { B: [] } })
    expect(alice.view().state.B).toEqual([[1, 3]])
  })

  test('loses none of a burst of inputs', async () => {
    const { bob } = await play(turns)
    for (const input of [1, 2, 3, 4, 1]) bob.controls.send('B', input)
    await pass(500)
    expect(bob.view().state.B.map(([, input]) => input)).toEqual([1, 2, 3, 4, 1])
  })

  test('a bot’s answer to a state that has passed is dropped', async () => {
    const asked = []
    const bot = (state, seat, signal) =>
      new Promise((answer) => asked.push({ tick: state.tick, seat, signal, answer }))
    const { controls, view } = await new Players([{ game: turns, createBot: () => bot }]).sit('alice', null)
    controls.startHere({ ...choice, lineup: 'bot' })
    await pass(0)
    controls.send('B', 4)
    controls.send('A', 1)
    expect(asked).toMatchObject([
      { tick: 0, seat: 'B', signal: { aborted: true } },
      { tick: 1, seat: 'B', signal: { aborted: false } },
    ])
    asked[0].answer(2)
    asked[1].answer(3)
    await pass(0)
    expect(view().state.B).toEqual([[2, 3]])
  })
})

describe('a game with secrets', () => {
  const secretive = { ...diaryGame, viewFor: (state, seat) => ({ ...state, [seat === 'A' ? 'B' : 'A']: [] }) }

  test('shows each seat only its view, and keeps the host’s inputs and heading off the shared keys', async () => {
    const { alice, bob } = await play(secretive)
    alice.controls.send('A', 1)
    bob.controls.send('B', 2)
    await pass(COUNTDOWN_MS + 500)
    expect(alice.view()).toMatchObject({ state: { A: [[1, 1]], B: [] }, headings: { A: 1 } })
    expect(bob.view()).toMatchObject({ state: { A: [], B: [[1, 2]] }, scores: { A: 0 } })
    expect([bob.store.get('A_Inputs'), bob.store.get('player1_d'), bob.store.get('frame')[2]]).toEqual([
      undefined,
      undefined,
      0,
    ])
  })

  test('publishes a tick only once it is on the host’s disk', async () => {
    const disk = memoryStorage()
    let slow = Promise.resolve()
    const open = async (name) => {
      const { stored, log } = await disk.open(name)
      return {
        stored,
        log: { close: () => log.close(), append: (rows) => slow.then(() => log.append(rows)) },
      }
    }
    const { alice, bob } = await play(secretive, { storage: { deviceId: () => disk.deviceId(), open } })
    await pass(COUNTDOWN_MS + 500)
    let finish
    slow = new Promise((resolve) => (finish = resolve))
    const { tick } = bob.view()
    await pass(1000)
    expect([alice.view().tick, bob.view().tick]).toEqual([tick, tick])
    finish()
    await pass(500)
    expect(bob.view().tick).toBeGreaterThan(tick)
  })

  test('goes on when a slow disk delivers the secrets late', async () => {
    const { players, alice, bob } = await play(secretive)
    await pass(COUNTDOWN_MS + 500)
    alice.host.crash()
    const { tick } = bob.view()
    const open = (name) =>
      new Promise((resolve) => setTimeout(resolve, 3000)).then(() => alice.storage.open(name))
    void players.sit('alice', 'bob', { storage: { open } })
    await pass(COUNTDOWN_MS + 4000)
    expect(bob.view().tick).toBeGreaterThan(tick)
  })

  test('a host that has lost the secrets says so, rather than make them up', async () => {
    const { players, alice } = await play(secretive)
    await pass(COUNTDOWN_MS + 500)
    alice.host.crash()
    const { controls } = await players.sit('alice', 'bob')
    await pass(1000)
    expect(controls.fault()).toMatchObject({
      code: 'BAD_MATCH',
      message: expect.stringContaining('secret part'),
    })
  })
})

test('a match waits until its attachment is on both devices, and a restart keeps it', async () => {
  const attachment = new Uint8Array(2_000_000).fill(9)
  const { alice, bob } = await play(diaryGame, { attachment })
  expect([alice.view().phase, bob.view().phase, bob.view().attachment]).toEqual(['paused', 'paused', null])
  await pass(1000)
  const { id } = bob.view()
  for (const { controls } of [alice, bob]) controls.rematch()
  await pass(100)
  expect([bob.view().id === id, bob.view().phase, bob.view().attachment.length]).toEqual([
    false,
    'countdown',
    2_000_000,
  ])
})
