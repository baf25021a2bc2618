import fc from 'fast-check'
import { expect, test } from 'vitest'
import { checkRow, valueOf, valueRow } from './row.ts'

function passes(action) {
  try {
    action()
    return true
  } catch {
    return false
  }
}

test('a row of JSON passes its check exactly if it can be read', () => {
  const header = valueRow(0).subarray(0, -1)
  const byte = fc.constantFrom(...Buffer.from('"\\nu0 é\n\x7f'), 0xff)
  const outcomes = new Set()
  const property = fc.property(fc.array(byte, { maxLength: 5 }), fc.boolean(), (bytes, closed) => {
    const row = Uint8Array.of(...header, 0x22, ...bytes, ...(closed ? [0x22] : []))
    const isReadable = passes(() => valueOf(row))
    outcomes.add(isReadable)
    expect(passes(() => checkRow(row))).toBe(isReadable)
  })
  fc.assert(property, { seed: 1, numRuns: 2000 })
  expect(outcomes.size).toBe(2)
})
