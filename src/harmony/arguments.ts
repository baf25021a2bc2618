/** Checks of what programs pass in. Each throws HarmonyOS's error 401, with the argument's name. */
import { invalid } from './errors.ts'

const MAX_APP_ID_BYTES = 256
const utf8 = new TextEncoder()

export const byteLength = (text: string): number => utf8.encode(text).length

export function text(value: unknown, name: string): string {
  if (typeof value !== 'string') throw invalid(`${name} must be a string`)
  return value
}

export function nonEmptyText(value: unknown, name: string): string {
  if (value === '') throw invalid(`${name} must not be empty`)
  return text(value, name)
}

export function number(value: unknown, name: string): number {
  if (typeof value !== 'number') throw invalid(`${name} must be a number`)
  return value
}

export function integer(value: unknown, name: string): number {
  if (Number.isNaN(value)) throw invalid(`${name} must not be NaN`)
  return Math.trunc(number(value, name))
}

export function flag(value: unknown, name: string): boolean {
  if (typeof value !== 'boolean') throw invalid(`${name} must be a boolean`)
  return value
}

export function record(value: unknown, name: string): Record<string, unknown> {
  if (typeof value !== 'object' || value === null) throw invalid(`${name} must be an object`)
  return value as Record<string, unknown>
}

export function list(value: unknown, name: string): unknown[] {
  if (!Array.isArray(value)) throw invalid(`${name} must be an array`)
  return Array.from(value)
}

export function textList(value: unknown, name: string): string[] {
  const items = list(value, name).map((item) => text(item, `each of ${name}`))
  if (items.length === 0) throw invalid(`${name} must not be empty`)
  return items
}

export function oneOf<T>(value: unknown, allowed: readonly T[], name: string): T {
  const found = allowed.find((candidate) => candidate === value)
  if (found === undefined) throw invalid(`${name} must be one of ${allowed.join(', ')}`)
  return found
}

export function listener<Event>(value: unknown): (event: Event) => void {
  if (typeof value !== 'function') throw invalid('the listener must be a function')
  return value as (event: Event) => void
}

/** For `off`, which removes every listener when it is given none. */
export function optionalListener<Event>(value: unknown): ((event: Event) => void) | undefined {
  return value === undefined || value === null ? undefined : listener(value)
}

export function appId(value: unknown, name: string): string {
  const id = nonEmptyText(value, name)
  if (byteLength(id) > MAX_APP_ID_BYTES) throw invalid(`${name} may take at most ${MAX_APP_ID_BYTES} bytes`)
  return id
}

/** HarmonyOS ignores surplus arguments, except in methods that take none. */
export function noArguments(args: readonly unknown[]): void {
  if (args.length > 0) throw invalid('this method takes no arguments')
}
