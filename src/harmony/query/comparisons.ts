/** Values compare as they do in SQLite, which runs HarmonyOS's queries. */
import type { Comparison } from './clauses.ts'
import type { Scalar } from './schema-rules.ts'

type Test = (value: Scalar | null, operands: readonly Scalar[]) => boolean

/** By code point, which is the order of UTF-8 bytes. JavaScript's own order puts emoji before U+E000. */
export function compareText(a: string, b: string): number {
  let at = 0
  while (at < a.length && a.charCodeAt(at) === b.charCodeAt(at)) at++
  return (a.codePointAt(at) ?? -1) - (b.codePointAt(at) ?? -1)
}

/** Null, then numbers and booleans, then text. */
export function compare(a: Scalar | null, b: Scalar | null): number {
  if (typeof a === 'string' && typeof b === 'string') return compareText(a, b)
  return rank(a) - rank(b) || Number(a) - Number(b)
}

const rank = (value: Scalar | null): number => (value === null ? 0 : typeof value === 'string' ? 2 : 1)

const lettersOf = (value: Scalar): string[] =>
  Array.from(String(value).replace(/[A-Z]+/g, (letters) => letters.toLowerCase()))

/** SQL's LIKE. It backtracks only to the latest `%`; a regular expression could take exponential time. */
function isLike(value: Scalar, pattern: Scalar): boolean {
  const [letters, wanted] = [lettersOf(value), lettersOf(pattern)]
  let [at, next, afterWildcard, resumeAt] = [0, 0, -1, 0]
  while (at < letters.length) {
    if (wanted[next] === '%') [afterWildcard, resumeAt] = [++next, at]
    else if (wanted[next] === '_' || wanted[next] === letters[at]) [at, next] = [at + 1, next + 1]
    else if (afterWildcard < 0) return false
    else [at, next] = [++resumeAt, afterWildcard]
  }
  return wanted.slice(next).every((letter) => letter === '%')
}

/** SQLite takes NaN for null. */
const any =
  (holds: (value: Scalar, operand: Scalar) => boolean): Test =>
  (value, operands) =>
    value !== null && operands.some((operand) => !Number.isNaN(operand) && holds(value, operand))

/** Null passes neither a test nor its opposite. */
const not =
  (test: Test): Test =>
  (value, operands) =>
    value !== null && !operands.includes(NaN) && !test(value, operands)

const equal = any((value, operand) => compare(value, operand) === 0)
const greater = any((value, operand) => compare(value, operand) > 0)
const less = any((value, operand) => compare(value, operand) < 0)

export const COMPARISONS: Readonly<Record<Comparison, Test>> = {
  EQUAL: equal,
  NOT_EQUAL: not(equal),
  GREATER: greater,
  LESS: less,
  GREATER_EQUAL: not(less),
  LESS_EQUAL: not(greater),
  IS_NULL: (value) => value === null,
  IS_NOT_NULL: (value) => value !== null,
  LIKE: any(isLike),
  NOT_LIKE: not(any(isLike)),
  IN: equal,
  NOT_IN: not(equal),
}
