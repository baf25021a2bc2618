/** Values as people give and see them, and the file that `export` writes and `import` reads. */
import { isUtf8 } from 'node:buffer'
import * as v from 'valibot'
import { encodingOf } from '../../base/codecs.ts'
import { checkStoreName } from '../../group/options.ts'
import { messageOf } from '../../server/errors.ts'
import { checkKey, checkValue } from '../../store/limits.ts'
import type { Value } from '../../store/types.ts'
import { Failure, printable } from './terminal.ts'

const KIND = 'tandem-export'
const FORMAT = 1
const PREVIEW_LENGTH = 100

export interface Entry {
  readonly store: string
  readonly key: string
  readonly value: Value
}

/** Either way, `get` gives back the very same bytes. */
export function textOrBytes(bytes: Uint8Array): Value {
  return isUtf8(bytes) ? Buffer.from(bytes).toString() : bytes
}

/** `source` names it in errors. PowerShell and Windows editors add a byte order mark, or save as UTF-16. */
export function readJson(input: string | Uint8Array, source: string): unknown {
  let text: string
  try {
    text =
      typeof input === 'string' ? input : new TextDecoder(encodingOf(input), { fatal: true }).decode(input)
  } catch {
    throw new Failure(`${source} is not text in UTF-8. Save it in that encoding.`)
  }
  if (text.trim() === '') throw new Failure(`${source} is empty.`)
  try {
    return JSON.parse(text)
  } catch (error) {
    throw new Failure(`${source} is not JSON: ${messageOf(error)}`)
  }
}

/** JSON has no bytes, so those go under another name. */
export function fieldOf(value: Value): { value: Value } | { base64: string } {
  return value instanceof Uint8Array ? { base64: Buffer.from(value).toString('base64') } : { value }
}

/** Fits on a line. */
export function preview(value: Value): string {
  if (value instanceof Uint8Array) return `(${value.length} bytes)`
  const text = JSON.stringify(value)
  return text.length > PREVIEW_LENGTH
    ? `${text.slice(0, PREVIEW_LENGTH).replace(/\p{Surrogate}/u, '')}…`
    : text
}

/** In pieces, with an entry on each line: all of them together may be more than a string can hold. */
export function* writeExport(entries: readonly Entry[]): Generator<string> {
  yield `{"kind":"${KIND}","format":${FORMAT},"entries":[`
  for (const [at, { store, key, value }] of entries.entries()) {
    yield `${at > 0 ? ',' : ''}\n${printable(JSON.stringify({ store, key, ...fieldOf(value) }))}`
  }
  yield '\n]}\n'
}

const OfTandem = v.object({ kind: v.pipe(v.string(), v.startsWith('tandem-')) })
const Newer = v.object({ format: v.pipe(v.number(), v.gtValue(FORMAT)) })
const Export = v.object({
  format: v.literal(FORMAT),
  entries: v.array(
    v.object({
      store: v.string(),
      key: v.string(),
      value: v.optional(v.unknown()),
      base64: v.optional(v.string()),
    }),
  ),
})
type FileEntry = v.InferOutput<typeof Export>['entries'][number]

/** Checks the whole file, so that an import does not fail half way. With `store`, all entries go there. */
export function readImport(bytes: Uint8Array, source: string, store?: string): Entry[] {
  const json = readJson(bytes, source)
  const entries = v.is(OfTandem, json) ? exportedIn(json, source) : propertiesOf(json, source, store)
  if (store !== undefined && new Set(entries.map((entry) => entry.store)).size > 1) {
    throw new Failure(`${source} holds several stores, which --store would mix. Export one by its name.`)
  }
  return entries.map((entry) => {
    try {
      return checked({ ...entry, store: store ?? entry.store })
    } catch (error) {
      throw new Failure(`${source} has a bad entry, ${preview(entry.key)}: ${messageOf(error)}.`)
    }
  })
}

function exportedIn(json: v.InferOutput<typeof OfTandem>, source: string): FileEntry[] {
  if (json.kind !== KIND) throw new Failure(`${source} is a ${json.kind}, not the output of "tandem export".`)
  if (v.is(Newer, json))
    throw new Failure(`${source} is from a newer version of Tandem. Update to import it.`)
  const result = v.safeParse(Export, json, { abortEarly: true })
  if (result.success) return result.output.entries
  const [issue] = result.issues
  throw new Failure(`${source} is damaged at ${v.getDotPath(issue)}: ${issue.message.slice(0, 160)}`)
}

function propertiesOf(json: unknown, source: string, store: string | undefined): FileEntry[] {
  if (typeof json !== 'object' || json === null || Array.isArray(json)) {
    throw new Failure(`${source} is neither the output of "tandem export" nor a JSON object.`)
  }
  if (store === undefined) {
    throw new Failure(`${source} is not the output of "tandem export". To import its keys, add --store NAME.`)
  }
  return Object.entries(json).map(([key, value]: [string, unknown]) => ({ store, key, value }))
}

function checked({ store, key, value: json, base64 }: FileEntry): Entry {
  if ((base64 === undefined) === (json === undefined)) throw new Error('It needs one of value and base64')
  const value = base64 === undefined ? json : readBytes(base64)
  checkStoreName(store)
  checkKey(key)
  checkValue(value)
  return { store, key, value }
}

function readBytes(base64: string): Uint8Array {
  const bytes = Buffer.from(base64, 'base64')
  // Node skips what it cannot decode.
  if (bytes.toString('base64') !== base64) throw new Error('Its bytes are not base64')
  return new Uint8Array(bytes)
}
