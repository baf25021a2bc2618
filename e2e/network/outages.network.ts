import { HAS_TWO_HOSTS } from '../harness/network.ts'
import { expect, test } from '../harness/test.ts'
import { expectRecoveryFrom, type Outage } from './outages.ts'

const PLAN: readonly [kind: Outage['kind'], seconds: number, times: number][] = [
  ['all traffic cut', 2, 12],
  ['peer path cut', 2, 8],
  ['address change', 0, 7],
  ['frozen page', 2, 5],
  ['server restart', 2, 6],
  ['all traffic cut', 10, 3],
  ['peer path cut', 10, 2],
  ['frozen page', 10, 2],
  ['all traffic cut', 20, 2],
  ['peer path cut', 20, 1],
  ['all traffic cut', 40, 1],
  ['peer path cut', 40, 1],
]

/** Spreads each row over the whole run, so that outages meet what other kinds have left behind. */
function mixed(): Outage[] {
  return PLAN.flatMap(([kind, seconds, times]) =>
    Array.from({ length: times }, (_, index) => ({ kind, seconds, place: (index + 0.5) / times })),
  ).toSorted((a, b) => a.place - b.place)
}

test.use({ serverHost: '0.0.0.0' })

test('one match recovers from 50 outages', async ({ server, newDevice }) => {
  expect(HAS_TWO_HOSTS, 'This test needs Linux network namespaces, iproute2 and nftables').toBe(true)
  await expectRecoveryFrom({ server, host: await newDevice('a'), guest: await newDevice('b') }, mixed())
})
