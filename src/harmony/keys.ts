import { byteLength } from './arguments.ts'
import { Constants } from './constants.ts'
import { invalid } from './errors.ts'
import type { Rows } from './rows.ts'

/** What C's `isspace` strips. `trim` would strip more, such as the no-break space. */
const SPACE = ' \t\n\v\f\r'
const LONE_SURROGATE = /\p{Surrogate}/u

function strip(key: string): string {
  let [start, end] = [0, key.length]
  while (start < end && SPACE.includes(key.charAt(start))) start++
  while (end > start && SPACE.includes(key.charAt(end - 1))) end--
  return key.slice(start, end)
}

/** The stored form of a key, by default among this device's rows. */
export function storedKeyFor(rows: Rows, written: string, owner?: string): string {
  const key = strip(written)
  const maxBytes = rows.perDevice ? Constants.MAX_KEY_LENGTH_DEVICE : Constants.MAX_KEY_LENGTH
  if (key === '' || byteLength(key) > maxBytes || LONE_SURROGATE.test(key)) {
    throw invalid(`a key must be well-formed text of 1 to ${maxBytes} bytes, and not blank`)
  }
  return rows.storedKey(key, owner)
}
