import type { Value as Stored } from '../../store/types.ts'
import { byteLength } from '../arguments.ts'
import { ValueType } from '../constants.ts'
import { invalid } from '../errors.ts'
import type { Entry, Payload } from './types.ts'

/** The doubles that JSON cannot hold, which are stored as `{ double: name }`. */
const NON_JSON_DOUBLES = new Map([
  ['NaN', NaN],
  ['Infinity', Infinity],
  ['-Infinity', -Infinity],
  ['-0', -0],
])

export function readPayload(value: unknown): Payload {
  if (typeof value === 'string' || typeof value === 'number' || typeof value === 'boolean') return value
  if (value instanceof Uint8Array && value.length > 0) return value
  throw invalid('a value must be a string, a number, a boolean or a Uint8Array that is not empty')
}

export function sizeOf(payload: Payload): number {
  if (typeof payload === 'string') return byteLength(payload)
  return payload instanceof Uint8Array ? payload.length : Float64Array.BYTES_PER_ELEMENT
}

export function copyOf(payload: Payload): Payload {
  return payload instanceof Uint8Array ? new Uint8Array(payload) : payload
}

export function toStored(payload: Payload): Stored {
  for (const [double, value] of NON_JSON_DOUBLES) if (Object.is(value, payload)) return { double }
  return payload
}

/** Undefined if there is no value, or if it is one that no HarmonyOS call could have written. */
export function fromStored(stored: Stored | undefined): Payload | undefined {
  if (typeof stored !== 'object' || stored instanceof Uint8Array) return stored
  return stored && 'double' in stored && typeof stored.double === 'string'
    ? NON_JSON_DOUBLES.get(stored.double)
    : undefined
}

export function entryOf({ key, payload }: { readonly key: string; readonly payload: Payload }): Entry {
  return { key, value: { type: typeOf(payload), value: copyOf(payload) } }
}

function typeOf(payload: Payload): ValueType {
  if (typeof payload === 'string') return ValueType.STRING
  if (typeof payload === 'number') return ValueType.DOUBLE
  return typeof payload === 'boolean' ? ValueType.BOOLEAN : ValueType.BYTE_ARRAY
}
