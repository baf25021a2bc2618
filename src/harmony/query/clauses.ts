import type { Scalar } from './schema-rules.ts'

export type Comparison =
  | 'EQUAL'
  | 'NOT_EQUAL'
  | 'GREATER'
  | 'LESS'
  | 'GREATER_EQUAL'
  | 'LESS_EQUAL'
  | 'IS_NULL'
  | 'IS_NOT_NULL'
  | 'LIKE'
  | 'NOT_LIKE'
  | 'IN'
  | 'NOT_IN'

type Structure = 'AND' | 'OR' | 'BEGIN_GROUP' | 'END_GROUP'
type Scope = 'KEY_PREFIX' | 'DEVICE_ID' | 'SUGGEST_INDEX'

/** One call of a Query method. */
export interface Clause {
  readonly kind: Comparison | Structure | Scope | 'ASC' | 'DESC' | 'LIMIT'
  /** The field, prefix, device id or index. */
  readonly subject?: string
  readonly values?: readonly Scalar[]
}

export function clauseText(clauses: readonly Clause[]): string {
  return clauses
    .flatMap(({ kind, subject, values = [] }) => [
      `^${kind}`,
      ...(subject === undefined ? [] : [escape(subject)]),
      ...values.map(escape),
    ])
    .join(' ')
}

function escape(value: Scalar): string {
  return value === '' ? '^EMPTY_STRING' : String(value).replaceAll('^', '(^)').replaceAll(' ', '^^')
}
