/**
 * A row is one write to one key: a big-endian stamp of 8 bytes, a kind byte, then the value.
 * Yjs is given bytes because raw objects diverge on `__proto__`, on lone surrogates and when the caller
 * changes them.
 *
 * A row that was copied from an earlier generation starts with its author's Yjs client plus one, as a variable-length
 * integer. A stamp's first byte is always zero, so the two forms cannot be confused.
 */
import * as decoding from 'lib0/decoding'
import * as encoding from 'lib0/encoding'
import { checkParsed, checkValue, MAX_VALUE_BYTES } from '../limits.ts'
import type { Json } from '../types.ts'

const KIND_OFFSET = 8
const VALUE_OFFSET = 9
const KIND = { deleted: 0, json: 1, bytes: 2 } as const

/** As text, so that a row takes one buffer and no copy. */
const JSON_HEADER = String.fromCharCode(...unstampedRow(KIND.json, new Uint8Array()))
const [QUOTE, BACKSLASH] = [0x22, 0x5c]

const STAMPS_PER_MILLISECOND = 1024
/** Leaves room to count on from the stamp of a clock that is centuries ahead. */
const LATEST_MILLISECOND = 8e12

const encoder = new TextEncoder()
const decoder = new TextDecoder('utf-8', { fatal: true })

/** Of a default, which loses to every real write. */
export const DEFAULT_STAMP = 0

/** A hybrid logical clock: the time if that is above `floor`, else the next number. */
export function nextStamp(now: number, floor: number): number {
  const milliseconds = Math.min(Math.floor(now) || 0, LATEST_MILLISECOND)
  return Math.max(milliseconds * STAMPS_PER_MILLISECOND, floor + 1)
}

export function timeOf(stamp: number): number {
  return Math.floor(stamp / STAMPS_PER_MILLISECOND)
}

/** The row is stamped later, when its transaction is complete. */
export function valueRow(value: unknown): Uint8Array {
  checkValue(value)
  return value instanceof Uint8Array
    ? unstampedRow(KIND.bytes, value)
    : encoder.encode(JSON_HEADER + JSON.stringify(value))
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

/** The same write, for the shelf of another writer. */
export function copyRow(row: Uint8Array, authorClient: number): Uint8Array {
  const prefix = encoding.encode((bytes) => encoding.writeVarUint(bytes, authorClient + 1))
  const bare = row.subarray(startOf(row))
  const copy = new Uint8Array(prefix.length + bare.length)
  copy.set(prefix)
  copy.set(bare, prefix.length)
  return copy
}

/** Undefined for a row that is on its author's own shelf. */
export function authorClientOf(row: Uint8Array): number | undefined {
  return row[0] ? decoding.readVarUint(decoding.createDecoder(row)) - 1 : undefined
}

function startOf(row: Uint8Array): number {
  if (!row[0]) return 0
  let at = 0
  while ((row[at] ?? 0) >= 0x80) at++
  return at + 1
}

export function stampOf(row: Uint8Array): number {
  let stamp = 0
  for (let at = startOf(row), end = at + KIND_OFFSET; at < end; at++) stamp = stamp * 256 + (row[at] ?? 0)
  return stamp
}

export function isDeletion(row: Uint8Array): boolean {
  return row[startOf(row) + KIND_OFFSET] === KIND.deleted
}

/** Frozen JSON or a copy of the bytes, so that no reader can change what is stored. */
export function valueOf(row: Uint8Array): Json | Uint8Array<ArrayBuffer> | undefined {
  const start = startOf(row)
  const kind = row[start + KIND_OFFSET]
  if (kind === KIND.deleted) return undefined
  return kind === KIND.bytes ? row.slice(start + VALUE_OFFSET) : deepFreeze(parse(row, start))
}

function parse(row: Uint8Array, start: number): Json {
  return JSON.parse(decoder.decode(row.subarray(start + VALUE_OFFSET))) as Json
}

function deepFreeze(value: Json): Json {
  if (typeof value === 'object' && value !== null) Object.values(Object.freeze(value)).forEach(deepFreeze)
  return value
}

/** Throws unless a write through this store could have made the row. */
export function checkRow(row: Uint8Array): void {
  if (!Number.isSafeInteger(stampOf(row))) throw new Error('a stamp is out of range')
  const client = authorClientOf(row) ?? 0
  if (!Number.isSafeInteger(client + 1) || client < 0) throw new Error('an author is out of range')
  const start = startOf(row)
  const [kind, size] = [row[start + KIND_OFFSET], row.length - start - VALUE_OFFSET]
  if (kind !== KIND.json && kind !== KIND.bytes) {
    if (kind !== KIND.deleted || size !== 0) throw new Error('a row is of no known kind')
  } else if (size > MAX_VALUE_BYTES) {
    // A string is measured without its escapes, so it may still be within the limit.
    checkValue(kind === KIND.json ? parse(row, start) : row)
  } else if (kind === KIND.json && !isPlainString(row, start + VALUE_OFFSET)) checkParsed(parse(row, start))
}

/** Printable ASCII between quotes, such as a game's board, is known to be JSON without building the string. */
function isPlainString(row: Uint8Array, from: number): boolean {
  const last = row.length - 1
  if (last <= from || row[from] !== QUOTE || row[last] !== QUOTE) return false
  for (let at = from + 1; at < last; at++) {
    const byte = row[at] ?? 0
    if (byte < 0x20 || byte > 0x7e || byte === QUOTE || byte === BACKSLASH) return false
  }
  return true
}
