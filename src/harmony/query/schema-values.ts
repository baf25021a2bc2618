import { failure } from '../errors.ts'
import { hasType, type Fields, type Leaf, type Scalar, type SchemaRules } from './schema-rules.ts'

type JsonObject = Readonly<Record<string, unknown>>
/** The members to add, as JSON text, by the path of the object that lacks them. */
type Additions = Map<string, string>

const STRINGS_AND_BRACKETS = /"[^"\\]*(?:\\.[^"\\]*)*"|[{}[\]]/g

const violation = (reason: string): Error => failure(`The value breaks the schema: ${reason}`)

/** The value to store, with defaults for its missing fields. Throws if it breaks the schema. */
export function applySchema(payload: unknown, rules: SchemaRules): string {
  const document = parseDocument(payload, rules)
  if (typeof payload !== 'string' || !document) throw violation('it is not the JSON text of an object')
  const additions: Additions = new Map()
  const missing = checkObject(document, rules.fields, '$', rules.strict, additions)
  if (missing) additions.set('$', missing)
  if (additions.size === 0) return payload
  const start = jsonStart(payload, rules.skip)
  return payload.slice(0, start) + withAdditions(payload.slice(start), additions)
}

export function parseDocument(payload: unknown, { skip }: SchemaRules): JsonObject | undefined {
  if (typeof payload !== 'string') return undefined
  try {
    const parsed: unknown = JSON.parse(payload.slice(jsonStart(payload, skip)))
    return isObject(parsed) ? parsed : undefined
  } catch {
    return undefined
  }
}

/** A peer may have written under another schema, so a field of the wrong type reads as null. */
export function readField(document: JsonObject | undefined, leaf: Leaf): Scalar | null {
  const value = leaf.path.reduce<unknown>(member, document)
  if (document && value === undefined) return leaf.defaultValue ?? null
  return hasType(value, leaf.type) ? (value as Scalar) : null
}

function jsonStart(text: string, skipBytes: number): number {
  return skipBytes === 0 ? 0 : new TextEncoder().encodeInto(text, new Uint8Array(skipBytes)).read
}

function isObject(value: unknown): value is JsonObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value)
}

function member(parent: unknown, name: string): unknown {
  return isObject(parent) && Object.hasOwn(parent, name) ? parent[name] : undefined
}

/** Returns the members that `object` lacks. What the objects within it lack goes into `additions`. */
function checkObject(
  object: JsonObject,
  fields: Fields,
  path: string,
  strict: boolean,
  additions: Additions,
): string {
  const extra = strict ? Object.keys(object).find((name) => !fields.has(name)) : undefined
  if (extra !== undefined) throw violation(`${path}.${extra} is not declared`)
  const missing: string[] = []
  for (const [name, field] of fields) {
    const [value, at] = [member(object, name), `${path}.${name}`]
    if (field instanceof Map) {
      if (value !== undefined && !isObject(value)) throw violation(`${at} must be an object`)
      const inner = checkObject(value ?? {}, field, at, strict, additions)
      if (inner && value) additions.set(at, inner)
      else if (inner) missing.push(`"${name}":{${inner}}`)
    } else if (value === undefined && field.defaultValue !== undefined) {
      missing.push(`"${name}":${JSON.stringify(field.defaultValue)}`)
    } else if (value === undefined || value === null) {
      if (!field.nullable) throw violation(`${at} must have a value`)
    } else if (!hasType(value, field.type)) {
      throw violation(`${at} is of the wrong type`)
    }
  }
  return missing.join(',')
}

/** Edits the text, because writing the parsed value out again would round long numbers. */
function withAdditions(json: string, additions: Additions): string {
  const open: { path: string; empty: boolean }[] = []
  let lastString = '""'
  return json.replace(STRINGS_AND_BRACKETS, (token) => {
    const parent = open.at(-1)
    if (token === '{' || token === '[') {
      // Escaped, so that a name with a dot in it is not taken for a path.
      const name = (JSON.parse(lastString) as string).replaceAll('.', '\\.')
      open.push({ path: parent ? `${parent.path}.${token === '[' ? '[]' : name}` : '$', empty: true })
      lastString = '""'
    } else if (token === '}' || token === ']') {
      open.pop()
      const members = parent && additions.get(parent.path)
      if (members) return `${parent.empty ? '' : ','}${members}}`
    } else if (parent) {
      lastString = token
      parent.empty = false
    }
    return token
  })
}
