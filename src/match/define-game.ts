import type { StandardSchemaV1 } from '@standard-schema/spec'
import * as v from 'valibot'
import { MatchError } from './errors.ts'
import { PLAYER_COUNTS, type Game, type Json, type Rules } from './game.ts'
import { parse } from './validate.ts'

const Schema = v.custom(
  (value) => typeof (value as Partial<StandardSchemaV1> | null)?.['~standard']?.validate === 'function',
  'it must be a Standard Schema, as Zod, Valibot and ArkType make',
)
const Method = v.function('it must be a function')
const PlayerCount = v.picklist(PLAYER_COUNTS, 'it must be 1, 2, 3 or 4')
const ID = 'it must be a text of 1 to 64 characters'
const PER_TICK = 'it must be a whole number from 1 to 256'

const Definition = v.pipe(
  v.object(
    {
      id: v.pipe(v.string(ID), v.nonEmpty(ID), v.maxLength(64, ID)),
      players: v.pipe(
        v.object({ min: PlayerCount, max: PlayerCount }, 'it must be { min, max }'),
        v.check(({ min, max }) => min <= max, 'min must not be above max'),
      ),
      input: Schema,
      options: v.optional(Schema),
      state: v.optional(Schema),
      setup: Method,
      step: Method,
      outcome: Method,
      inputsPerTick: v.optional(
        v.pipe(v.number(PER_TICK), v.integer(PER_TICK), v.minValue(1, PER_TICK), v.maxValue(256, PER_TICK)),
      ),
      ...v.entriesFromList(
        [
          'scores',
          'isDone',
          'tickMs',
          'maskPrediction',
          'heading',
          'viewFor',
          'viewForWatcher',
          'encode',
          'decode',
        ],
        v.optional(Method),
      ),
    },
    'it is missing',
  ),
  v.check(({ encode, decode }) => !encode === !decode, 'it needs both encode and decode, or neither'),
  v.check(
    ({ viewFor, players }) => !viewFor || players.max <= 2,
    'with viewFor it has at most two players, since nobody could take over from a host who holds the secrets',
  ),
)

const NoOptions = v.pipe(
  v.nullable(v.strictObject({}, 'it has none')),
  v.transform(() => null),
)

/** Checks a game's rules, and fills in what they leave out. */
export function defineGame<State, Input extends Json, Options extends Json = null>(
  rules: Rules<State, Input, Options>,
): Game<State, Input, Options> {
  const [issue] = v.safeParse(Definition, rules).issues ?? []
  if (issue)
    throw new MatchError(
      'BAD_GAME',
      `defineGame refuses ${v.getDotPath(issue) ?? 'the game'}: ${issue.message}`,
    )
  const { state: schema } = rules
  return {
    ...rules,
    options: rules.options ?? (NoOptions as StandardSchemaV1<unknown, Options>),
    scores: rules.scores?.bind(rules) ?? (() => ({})),
    // The store refuses a state that is not JSON, which becomes the match's fault.
    encode: rules.encode?.bind(rules) ?? ((state) => ({ grid: '', rest: state as Json })),
    decode:
      rules.decode?.bind(rules) ??
      (({ rest }) => (schema ? parse(schema, rest, 'BAD_MATCH') : (rest as State))),
  }
}
