/**
 * A row is one write to one key: a big-endian stamp of 8 bytes, a kind byte, then the value.
 * Yjs is given bytes because raw objects diverge on `__proto__`, on lone surrogates and when the caller
 * changes them.
 */
import { checkValue } from '../limits.ts'
import type { Json, Value } from '../types.ts'

const KIND_OFFSET = 8
const VALUE_OFFSET = 9
const KIND = { deleted: 0, json: 1, bytes: 2 } as const

const STAMPS_PER_MILLISECOND = 1024
/** Leaves room to count on from the stamp of a clock that is centuries ahead. */
const LATEST_MILLISECOND = 8e12

const encoder = new TextEncoder()
const decoder = new TextDecoder('utf-8', { fatal: true })

/** A hybrid logical clock: the time if that is above `floor`, else the next number. */
export function nextStamp(now: number, floor: number): number {
  const milliseconds = Math.min(Math.floor(now) || 0, LATEST_MILLISECOND)
  return Math.min(Math.max(milliseconds * STAMPS_PER_MILLISECOND, floor + 1), Number.MAX_SAFE_INTEGER)
}

export function timeOf(stamp: number): number {
  return Math.floor(stamp / STAMPS_PER_MILLISECOND)
}

/** The row is stamped later, when its transaction is complete. */
export function valueRow(value: unknown): Uint8Array {
  checkValue(value)
  return value instanceof Uint8Array
    ? unstampedRow(KIND.bytes, value)
    : unstampedRow(KIND.json, encoder.encode(JSON.stringify(value)))
}

export function deletionRow(): Uint8Array {
  return unstampedRow(KIND.deleted, new Uint8Array())
}

function unstampedRow(kind: number, payload: Uint8Array): Uint8Array {
  const row = new Uint8Array(VALUE_OFFSET + payload.length)
  row[KIND_OFFSET] = kind
  row.set(payload, VALUE_OFFSET)
  return row
}

export function setStamp(row: Uint8Array, stamp: number): void {
  for (let at = KIND_OFFSET - 1, rest = stamp; at >= 0; at--, rest = Math.floor(rest / 256)) {
    row[at] = rest % 256
  }
}

export function stampOf(row: Uint8Array): number {
  let stamp = 0
  for (let at = 0; at < KIND_OFFSET; at++) stamp = stamp * 256 + (row[at] ?? 0)
  return stamp
}

export function isDeletion(row: Uint8Array): boolean {
  return row[KIND_OFFSET] === KIND.deleted
}

/** Frozen JSON or a copy of the bytes, so that no reader can change what is stored. */
export function valueOf(row: Uint8Array): Value | undefined {
  if (isDeletion(row)) return undefined
  if (row[KIND_OFFSET] === KIND.bytes) return row.slice(VALUE_OFFSET)
  return deepFreeze(JSON.parse(decoder.decode(row.subarray(VALUE_OFFSET))) as Json)
}

function deepFreeze(value: Json): Json {
  if (typeof value === 'object' && value !== null) Object.values(Object.freeze(value)).forEach(deepFreeze)
  return value
}

/** Throws unless a write through this store could have made the row. */
export function checkRow(row: Uint8Array): void {
  if (!Number.isSafeInteger(stampOf(row))) throw new Error('a stamp is out of range')
  const kind = row[KIND_OFFSET]
  if (kind === KIND.json || kind === KIND.bytes) checkValue(valueOf(row))
  else if (kind !== KIND.deleted || row.length !== VALUE_OFFSET) throw new Error('a row is of no known kind')
}
