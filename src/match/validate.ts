import type { StandardSchemaV1 } from '@standard-schema/spec'
import { checkValue } from '../store/limits.ts'
import { MatchError } from './errors.ts'

type Schema<T> = StandardSchemaV1<unknown, T>

/** A tick cannot wait for a check, so a schema that answers later is a fault of the game. */
export function validate<T>(schema: Schema<T>, value: unknown): StandardSchemaV1.Result<T> {
  const result = schema['~standard'].validate(value)
  if (result instanceof Promise) throw new MatchError('BAD_GAME', 'A game’s schemas must not be asynchronous')
  return result
}

export function isValid(schema: Schema<unknown>, value: unknown): boolean {
  return !validate(schema, value).issues
}

const REFUSALS = {
  BAD_INPUT: 'The game refuses the input',
  BAD_OPTION: 'The game refuses the options',
  BAD_MATCH: 'The game refuses the state',
  BAD_GAME: 'The game’s outcome is malformed',
}

/** Throws with the schema's own words for what is wrong. */
export function parse<T>(schema: Schema<T>, value: unknown, code: keyof typeof REFUSALS): T {
  const result = validate(schema, value)
  if (!result.issues) return result.value
  const { path = [], message = 'no reason given' } = result.issues[0] ?? {}
  const place = path.map((step) => String(typeof step === 'object' ? step.key : step)).join('.')
  throw new MatchError(code, `${REFUSALS[code]}${place && ` at ${place}`}: ${message}`)
}

/** For a value that goes into the store as it is, which would refuse it where nobody hears. */
export function checkStorable(
  schema: Schema<unknown>,
  value: unknown,
  code: 'BAD_INPUT' | 'BAD_OPTION',
): void {
  parse(schema, value, code)
  try {
    checkValue([value])
  } catch (cause) {
    throw new MatchError(code, `${REFUSALS[code]}: ${(cause as Error).message}`, { cause })
  }
}
