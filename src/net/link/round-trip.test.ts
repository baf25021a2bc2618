import { expect, test } from 'vitest'
import { RoundTrip } from './round-trip.ts'

test('the quickest exchange counts, until a clock jumps', () => {
  const roundTrip = new RoundTrip()
  roundTrip.record(0, 1005, 10)
  roundTrip.record(100, 1190, 200)
  expect(roundTrip.estimate()).toEqual({ rttMs: 10, offsetMs: 1000 })
  roundTrip.record(4000, 2020, 4040)
  expect(roundTrip.estimate()).toEqual({ rttMs: 40, offsetMs: -2000 })
})
