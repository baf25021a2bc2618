import { bool, create, int32, oneOf } from 'lib0/prng'
import { afterEach, beforeEach, expect, test, vi } from 'vitest'
import { memoryStorage } from '../store/storage/memory.ts'
import { effort } from '../testing/effort.ts'
import { SimulatedDevices } from '../testing/simulated-devices.ts'

const DEVICES = 8
const STEPS = 60
/** The keys of a pair are always written together, and never deleted. */
const PAIRS = ['a', 'b', 'c']

beforeEach(() => vi.useFakeTimers())
afterEach(() => vi.useRealTimers())

test.each(effort({ quick: [1], full: [1, 2, 3] }))(
  '8 devices agree on the latest writes after outages and crashes (seed %i)',
  async (seed) => {
    const random = create(seed)
    const devices = new SimulatedDevices()
    const { network } = devices
    const latest = {}
    const faults = []
    let remoteChanges = 0

    async function open(name, storage) {
      const device = await devices.open(name, { storage, webrtc: bool(random) })
      const store = await device.group.openStore('notes')
      store.subscribe(({ deleted, local }) => {
        if (!local) remoteChanges++
        faults.push(...deleted.map((key) => `${key} vanished on ${name}`))
        for (const pair of PAIRS) {
          if (store.get(`${pair}1`) !== store.get(`${pair}2`)) faults.push(`half of ${pair} on ${name}`)
        }
      })
      return { ...device, name, store }
    }

    const members = []
    for (let at = 0; at < DEVICES; at++) members.push(await open(`n${at}`, memoryStorage()))
    for (let step = 0; step < STEPS; step++) {
      const at = int32(random, 0, DEVICES - 1)
      const { store, host, name, storage } = members[at]
      const keys = [oneOf(random, PAIRS)].flatMap((pair) => [`${pair}1`, `${pair}2`, `step${step}`])
      await store.transact((transaction) => keys.forEach((key) => transaction.put(key, step)))
      for (const key of keys) latest[key] = step

      const roll = int32(random, 0, 19)
      if (roll < 4) host.cutOff = !host.cutOff
      else if (roll < 6) network.directBlocked = !network.directBlocked
      else if (roll < 9) network.setServerUp(roll > 6)
      else if (roll < 11) {
        host.crash()
        members[at] = await open(name, storage)
      }
      network.latencyMs = int32(random, 5, 80)
      await vi.advanceTimersByTimeAsync(int32(random, 1, 600))
    }

    network.setServerUp(true)
    network.directBlocked = false
    for (const { host } of members) host.cutOff = false
    await vi.advanceTimersByTimeAsync(30_000)
    for (const { store } of members) expect(Object.fromEntries(store.entries())).toEqual(latest)
    expect(faults).toEqual([])
    expect(remoteChanges).toBeGreaterThan(STEPS)
    expect(network.directLinksMade).toBeGreaterThan(0)
  },
)
