import { integer, list, noArguments, nonEmptyText, number, text, textList } from '../arguments.ts'
import { invalid } from '../errors.ts'
import { clauseText, type Clause } from './clauses.ts'
import type { Scalar } from './schema-rules.ts'

const MAX_TEXT_LENGTH = 5120

type NumberList = readonly number[] | (ArrayBufferView & Iterable<number | bigint>)

const recorded = new WeakMap<Query, Clause[]>()

export const clausesOf = (query: Query): readonly Clause[] => recorded.get(query) ?? []

/** Records clauses. Only the types of arguments are checked here; the grammar is checked by the read. */
export class Query {
  readonly #clauses: Clause[] = []

  constructor() {
    recorded.set(this, this.#clauses)
  }

  equalTo(field: string, value: number | string | boolean): this {
    return this.#addOnField('EQUAL', field, [scalar(value)])
  }

  notEqualTo(field: string, value: number | string | boolean): this {
    return this.#addOnField('NOT_EQUAL', field, [scalar(value)])
  }

  greaterThan(field: string, value: number | string | boolean): this {
    return this.#addOnField('GREATER', field, [scalar(value)])
  }

  lessThan(field: string, value: number | string | boolean): this {
    return this.#addOnField('LESS', field, [scalar(value)])
  }

  greaterThanOrEqualTo(field: string, value: number | string | boolean): this {
    return this.#addOnField('GREATER_EQUAL', field, [scalar(value)])
  }

  lessThanOrEqualTo(field: string, value: number | string | boolean): this {
    return this.#addOnField('LESS_EQUAL', field, [scalar(value)])
  }

  isNull(field: string): this {
    return this.#addOnField('IS_NULL', field)
  }

  isNotNull(field: string): this {
    return this.#addOnField('IS_NOT_NULL', field)
  }

  like(field: string, pattern: string): this {
    return this.#addOnField('LIKE', field, [text(pattern, 'the pattern')])
  }

  unlike(field: string, pattern: string): this {
    return this.#addOnField('NOT_LIKE', field, [text(pattern, 'the pattern')])
  }

  inNumber(field: string, values: NumberList): this {
    return this.#addOnField('IN', field, numbers(values))
  }

  notInNumber(field: string, values: NumberList): this {
    return this.#addOnField('NOT_IN', field, numbers(values))
  }

  inString(field: string, values: readonly string[]): this {
    return this.#addOnField('IN', field, textList(values, 'the values'))
  }

  notInString(field: string, values: readonly string[]): this {
    return this.#addOnField('NOT_IN', field, textList(values, 'the values'))
  }

  and(...args: []): this {
    return this.#addKeyword('AND', args)
  }

  or(...args: []): this {
    return this.#addKeyword('OR', args)
  }

  beginGroup(...args: []): this {
    return this.#addKeyword('BEGIN_GROUP', args)
  }

  endGroup(...args: []): this {
    return this.#addKeyword('END_GROUP', args)
  }

  orderByAsc(field: string): this {
    return this.#addOnField('ASC', field)
  }

  orderByDesc(field: string): this {
    return this.#addOnField('DESC', field)
  }

  limit(total: number, offset: number): this {
    return this.#add({ kind: 'LIMIT', values: [integer(total, 'total'), integer(offset, 'offset')] })
  }

  prefixKey(prefix: string): this {
    return this.#add({ kind: 'KEY_PREFIX', subject: text(prefix, 'the prefix') })
  }

  deviceId(deviceId: string): this {
    return this.#add({ kind: 'DEVICE_ID', subject: nonEmptyText(deviceId, 'deviceId') })
  }

  setSuggestIndex(index: string): this {
    return this.#add({ kind: 'SUGGEST_INDEX', subject: text(index, 'the index') })
  }

  reset(...args: []): this {
    noArguments(args)
    this.#clauses.length = 0
    return this
  }

  getSqlLike(...args: []): string {
    noArguments(args)
    const written = clauseText(this.#clauses)
    return written.length > MAX_TEXT_LENGTH ? '' : written
  }

  #addOnField(kind: Clause['kind'], field: string, values?: readonly Scalar[]): this {
    return this.#add({ kind, subject: text(field, 'the field'), values })
  }

  #addKeyword(kind: Clause['kind'], args: readonly unknown[]): this {
    noArguments(args)
    return this.#add({ kind })
  }

  #add(clause: Clause): this {
    this.#clauses.push(clause)
    return this
  }
}

function scalar(value: unknown): Scalar {
  if (typeof value === 'string' || typeof value === 'number' || typeof value === 'boolean') return value
  throw invalid('a comparison takes a number, a string or a boolean')
}

function numbers(values: NumberList): number[] {
  const items = ArrayBuffer.isView(values) && Symbol.iterator in values ? Array.from(values, Number) : values
  return list(items, 'the values').map((item) => number(item, 'each of the values'))
}
