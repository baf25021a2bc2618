import { expect, test } from 'vitest'
import { createAlias, nameOfAlias } from './alias.ts'

test("a stranger's device can show no text of its own", () => {
  expect(nameOfAlias('1 3')).toBe('Azure Fox')
  expect(nameOfAlias(createAlias('Ada'))).toMatch(/^\w+ \w+$/)
  for (const sent of ['Call 555 0100', '', '1 99', '1 3 x', 'length 1'])
    expect(nameOfAlias(sent)).toBe('Stranger')
})
