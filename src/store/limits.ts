import { StoreError } from './errors.ts'
import type { Value } from './types.ts'

// The two sizes are those of HarmonyOS's store.
const MAX_KEY_BYTES = 1024
export const MAX_VALUE_BYTES = 4_194_303
export const MAX_DEPTH = 64

const LONE_SURROGATE = /\p{Surrogate}/u
const utf8 = new TextEncoder()

export function checkKey(key: unknown): asserts key is string {
  if (typeof key !== 'string' || key === '' || exceeds(key, MAX_KEY_BYTES) || LONE_SURROGATE.test(key)) {
    throw new StoreError('INVALID_KEY', `A key must be well-formed text of 1 to ${MAX_KEY_BYTES} bytes`)
  }
}

/** Bytes and strings are measured as they are, other values as JSON text. */
export function checkValue(value: unknown): asserts value is Value {
  if (value instanceof Uint8Array) {
    if (value.length > MAX_VALUE_BYTES) throw tooLarge()
    return
  }
  checkJson(value, 0, { bytesLeft: MAX_VALUE_BYTES })
  const text = typeof value === 'object' ? JSON.stringify(value) : value
  if (typeof text === 'string' && exceeds(text, MAX_VALUE_BYTES)) throw tooLarge()
}

/** For the result of parsing a text whose size is within the limit. */
export function checkParsed(value: unknown): void {
  checkJson(value, 0, { bytesLeft: Infinity })
}

/** The budget ends the walk early when shared references would expand to an enormous text. */
function checkJson(value: unknown, depth: number, budget: { bytesLeft: number }): void {
  budget.bytesLeft -= typeof value === 'string' ? value.length : 1
  if (budget.bytesLeft < 0) throw tooLarge()
  if (value === null || typeof value === 'string' || typeof value === 'boolean') return
  if (typeof value === 'number') {
    if (Number.isFinite(value)) return
    throw notJson(String(value))
  }
  if (typeof value !== 'object') throw notJson(`anything of type ${typeof value}`)
  if (depth === MAX_DEPTH) throw notJson(`a cycle or more than ${MAX_DEPTH} levels`)
  if (!Array.isArray(value) && !isPlainObject(value))
    throw notJson(`an instance of a class (${value.constructor?.name})`)
  const children: unknown[] = Array.isArray(value) ? value : Object.values(value)
  for (const child of children) checkJson(child, depth + 1, budget)
}

/** Not compared with `Object.prototype`, since every frame has its own. */
function isPlainObject(value: object): boolean {
  const prototype: unknown = Object.getPrototypeOf(value)
  return prototype === null || Object.getPrototypeOf(prototype) === null
}

/** A UTF-16 unit takes one to three bytes, so most text need not be encoded to tell. */
function exceeds(text: string, maxBytes: number): boolean {
  return text.length > maxBytes || (text.length * 3 > maxBytes && utf8.encode(text).length > maxBytes)
}

function notJson(what: string): StoreError {
  return new StoreError('INVALID_VALUE', `A value must be JSON or a Uint8Array, and cannot hold ${what}`)
}

function tooLarge(): StoreError {
  return new StoreError('VALUE_TOO_LARGE', `A value may take at most ${MAX_VALUE_BYTES} bytes`)
}
