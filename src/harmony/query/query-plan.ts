import { byteLength } from '../arguments.ts'
import { Constants, ValueType } from '../constants.ts'
import { failure } from '../errors.ts'
import { clauseText, type Clause, type Comparison } from './clauses.ts'
import { compare, COMPARISONS } from './comparisons.ts'
import { findLeaf, type Leaf, type SchemaRules } from './schema-rules.ts'
import { parseDocument, readField } from './schema-values.ts'

const MAX_PREDICATES = 256
const MAX_LIST_ITEMS = 128
const NEED_ORDERED_TYPE: readonly Clause['kind'][] = [
  'GREATER',
  'LESS',
  'GREATER_EQUAL',
  'LESS_EQUAL',
  'ASC',
  'DESC',
]

type Kind = Clause['kind'] | undefined
type Filter = (document: ReturnType<typeof parseDocument>) => boolean

export interface QueryPlan {
  readonly prefix: string | undefined
  readonly deviceId: string | undefined
  /** Filters, orders and pages the rows that are in scope. Ties keep their order. */
  select<Row extends { readonly payload: unknown }>(rows: Row[]): Row[]
}

export const malformedQuery = (reason: string): Error => failure(`The query is malformed: ${reason}`)

const isComparison = (kind: Kind): kind is Comparison => kind !== undefined && kind in COMPARISONS

export function planQuery(written: readonly Clause[], rules: SchemaRules | undefined): QueryPlan {
  checkSizesAndNames(written)
  const [prefix, deviceId] = [onlySubject(written, 'KEY_PREFIX'), onlySubject(written, 'DEVICE_ID')]
  let clauses = written.filter(({ kind }) => kind !== 'DEVICE_ID')
  // The tail is read backwards: the index hint, the limit, then the ordering.
  const takeLast = (...kinds: Kind[]): Clause | undefined =>
    kinds.includes(clauses.at(-1)?.kind) ? clauses.pop() : undefined
  takeLast('SUGGEST_INDEX')
  const [total = -1, offset = 0] = takeLast('LIMIT')?.values?.map(Number) ?? []
  if (clauses.some(({ kind }) => kind === 'LIMIT' || kind === 'SUGGEST_INDEX')) {
    throw malformedQuery('limit must come last, followed at most by setSuggestIndex')
  }
  clauses = withoutPrefix(clauses)
  const order: { leaf: Leaf; sign: number }[] = []
  for (let clause; (clause = takeLast('ASC', 'DESC'));) {
    order.unshift({ leaf: leafFor(clause, rules), sign: clause.kind === 'ASC' ? 1 : -1 })
  }
  const filter = clauses.length > 0 ? parseConditions(clauses, rules) : undefined

  function arrange<Row extends { readonly payload: unknown }>(rows: Row[]): Row[] {
    if (!rules || (!filter && order.length === 0)) return rows
    return rows
      .map((row) => ({ row, document: parseDocument(row.payload, rules) }))
      .filter(({ document }) => filter?.(document) ?? true)
      .sort((a, b) =>
        order.reduce(
          (decided, { leaf, sign }) =>
            decided || sign * compare(readField(a.document, leaf), readField(b.document, leaf)),
          0,
        ),
      )
      .map(({ row }) => row)
  }

  const unlimited = total < 0 || offset < 0
  return {
    prefix,
    deviceId,
    select: (rows) => (unlimited ? arrange(rows) : arrange(rows).slice(offset, offset + total)),
  }
}

function checkSizesAndNames(clauses: readonly Clause[]): void {
  const count = (counts: (kind: Kind) => boolean): number => clauses.filter(({ kind }) => counts(kind)).length
  if (count(isComparison) > MAX_PREDICATES || count((kind) => kind === 'BEGIN_GROUP') > MAX_PREDICATES) {
    throw malformedQuery(`it may have at most ${MAX_PREDICATES} conditions and as many groups`)
  }
  for (const { kind, subject, values = [] } of clauses) {
    if (values.length > MAX_LIST_ITEMS)
      throw malformedQuery(`a list may have at most ${MAX_LIST_ITEMS} items`)
    // HarmonyOS drops such a clause without a word, and may then return every row.
    if (subject === '' || subject?.includes('^')) {
      throw malformedQuery(`the field, prefix or index of ${kind} is empty or contains ^`)
    }
  }
  if (byteLength(clauseText(clauses)) > Constants.MAX_QUERY_LENGTH) {
    throw malformedQuery(`it may take at most ${Constants.MAX_QUERY_LENGTH} bytes`)
  }
}

function onlySubject(clauses: readonly Clause[], wanted: Kind): string | undefined {
  const [first, second] = clauses.filter(({ kind }) => kind === wanted)
  if (second) throw malformedQuery(`it may have only one ${wanted}`)
  return first?.subject
}

/** Removes the key prefix, which is not a condition, and an `and` that would be left dangling. */
function withoutPrefix(clauses: Clause[]): Clause[] {
  const at = clauses.findIndex(({ kind }) => kind === 'KEY_PREFIX')
  if (at < 0) return clauses
  const [before, after] = [clauses[at - 1]?.kind, clauses[at + 1]?.kind]
  const conditionBefore = isComparison(before) || before === 'END_GROUP'
  const conditionAfter = isComparison(after) || after === 'BEGIN_GROUP'
  const without = (from: number, count: number): typeof clauses => [
    ...clauses.slice(0, from),
    ...clauses.slice(from + count),
  ]
  if (after === 'AND' && !conditionBefore && clauses[at + 2]) return without(at, 2)
  if (before === 'AND' && !conditionAfter && at > 1) return without(at - 1, 2)
  return without(at, 1)
}

function leafFor({ kind, subject = '' }: Clause, rules: SchemaRules | undefined): Leaf {
  const leaf = rules && findLeaf(rules, subject)
  if (!leaf) throw malformedQuery(`the store has no schema that declares the field ${subject}`)
  if (leaf.type === ValueType.BYTE_ARRAY) throw malformedQuery(`the array ${subject} cannot be compared`)
  if (leaf.type === ValueType.BOOLEAN && NEED_ORDERED_TYPE.includes(kind)) {
    throw malformedQuery(`the boolean ${subject} has no order`)
  }
  return leaf
}

/** `and` binds more tightly than `or`. */
function parseConditions(clauses: readonly Clause[], rules: SchemaRules | undefined): Filter {
  let at = 0

  function accept(kind: Kind): boolean {
    if (clauses[at]?.kind !== kind) return false
    at++
    return true
  }

  function joinedBy(connective: Kind, part: () => Filter): Filter[] {
    const parts = [part()]
    while (accept(connective)) parts.push(part())
    return parts
  }

  function alternatives(): Filter {
    const options = joinedBy('OR', () => {
      const required = joinedBy('AND', condition)
      return (document) => required.every((filter) => filter(document))
    })
    return (document) => options.some((filter) => filter(document))
  }

  function condition(): Filter {
    if (accept('BEGIN_GROUP')) {
      const group = alternatives()
      if (!accept('END_GROUP')) throw unexpected('and, or or endGroup')
      return group
    }
    const clause = clauses[at]
    if (!clause || !isComparison(clause.kind)) throw unexpected('a condition')
    at++
    const [leaf, test] = [leafFor(clause, rules), COMPARISONS[clause.kind]]
    return (document) => test(readField(document, leaf), clause.values ?? [])
  }

  const unexpected = (wanted: string): Error =>
    malformedQuery(`expected ${wanted}, but found ${clauses[at]?.kind ?? 'the end'}`)

  const filter = alternatives()
  if (at < clauses.length) throw unexpected('and or or')
  return filter
}
