import { Constants, ValueType } from '../constants.ts'
import { failure } from '../errors.ts'
import { childrenOf, FieldNode, nameOf, type Schema } from './schema.ts'

const MAX_DEPTH = 4
const MAX_INDEXES = 32
const FIELD_NAME = /^[A-Za-z_]\w{0,63}$/

export type Scalar = string | number | boolean

/** A field that holds a value, not other fields. */
export interface Leaf {
  readonly path: readonly string[]
  readonly type: ValueType
  readonly nullable: boolean
  readonly defaultValue: Scalar | undefined
}

export type Fields = Map<string, Leaf | Fields>

/** A checked copy of a Schema, which later changes to that object do not reach. */
export interface SchemaRules {
  readonly fields: Fields
  readonly strict: boolean
  readonly skip: number
}

const malformed = (reason: string): Error => failure(`The schema is malformed: ${reason}`)

export function compileSchema({ root, indexes, mode, skip }: Schema): SchemaRules {
  if (!(root instanceof FieldNode) || childrenOf(root).length === 0) throw malformed('it declares no field')
  if (mode !== 0 && mode !== 1) throw malformed('mode must be 0 or 1')
  if (!Number.isInteger(skip) || skip < 0 || skip >= Constants.MAX_VALUE_LENGTH) {
    throw malformed(`skip must be from 0 to ${Constants.MAX_VALUE_LENGTH - 1}`)
  }
  const rules = { fields: fieldsOf(root, []), strict: mode === 1, skip }
  if (!Array.isArray(indexes) || indexes.length > MAX_INDEXES) {
    throw malformed(`indexes must be a list of at most ${MAX_INDEXES} paths`)
  }
  for (const index of indexes) {
    if (typeof index !== 'string' || !findLeaf(rules, index))
      throw malformed(`the index ${index} names no field`)
  }
  return rules
}

/** The path is written `$.a.b` or `a.b`. */
export function findLeaf({ fields }: SchemaRules, path: string): Leaf | undefined {
  let found: Leaf | Fields | undefined = fields
  for (const name of path.replace(/^\$\./, '').split('.'))
    found = found instanceof Map ? found.get(name) : undefined
  return found instanceof Map ? undefined : found
}

export function hasType(value: unknown, type: ValueType): boolean {
  if (type === ValueType.STRING) return typeof value === 'string'
  if (type === ValueType.BOOLEAN) return typeof value === 'boolean'
  if (type === ValueType.BYTE_ARRAY) return Array.isArray(value)
  return type === ValueType.INTEGER ? Number.isInteger(value) : Number.isFinite(value)
}

function fieldsOf(parent: FieldNode, parentPath: readonly string[]): Fields {
  if (parentPath.length === MAX_DEPTH) throw malformed(`fields may nest at most ${MAX_DEPTH} deep`)
  const fields: Fields = new Map()
  for (const node of childrenOf(parent)) {
    const name = nameOf(node)
    if (!FIELD_NAME.test(name)) throw malformed(`"${name}" is not an identifier of up to 64 characters`)
    const path = [...parentPath, name]
    fields.set(name, childrenOf(node).length > 0 ? fieldsOf(node, path) : leafOf(node, path))
  }
  return fields
}

function leafOf(node: FieldNode, path: readonly string[]): Leaf {
  const type = Object.values(ValueType).find((candidate) => candidate === node.type)
  if (type === undefined) throw malformed(`the type of ${path.join('.')} is not a ValueType`)
  const defaultValue = defaultOf(node, type)
  if (defaultValue !== undefined && !hasType(defaultValue, type)) {
    throw malformed(`the default of ${path.join('.')} is not of its type`)
  }
  return { path, type, nullable: node.nullable, defaultValue }
}

function defaultOf({ default: written }: FieldNode, type: ValueType): Scalar | undefined {
  if (written === undefined || type === ValueType.STRING) return written
  if (written === '') return undefined
  if (written === 'true' || written === 'false') return written === 'true'
  return type === ValueType.BOOLEAN ? written : Number(written)
}
