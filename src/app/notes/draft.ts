/** A note in the editor. Each field remembers which versions it began from, so saving replaces no others. */
import * as v from 'valibot'
import { uniqueId } from '../session/shared-stores.ts'
import { asLine, MAX_LINE_LENGTH, MAX_TEXT_LENGTH, wordings, type Note, type Versions } from './note.ts'

const Id = v.pipe(v.string(), v.regex(/^[\w-]+$/))
const Field = v.object({
  /** The keys of the versions. */
  from: v.array(v.string()),
  /** Null if they disagreed, so that saving settles it even with no change. */
  was: v.nullable(v.string()),
  text: v.string(),
})
export type Field = v.InferOutput<typeof Field>

export const NoteDraft = v.object({
  id: Id,
  title: Field,
  text: Field,
  /** One that is taken off the list stays here with no text. */
  items: v.array(v.object({ ...Field.entries, id: Id, isRemoved: v.boolean() })),
})
export type NoteDraft = v.InferOutput<typeof NoteDraft>
export type DraftItem = NoteDraft['items'][number]

const BLANK: Field = { from: [], was: '', text: '' }
const PLACE_DIGITS = 5

export function blankDraft(): NoteDraft {
  return { id: uniqueId(), title: BLANK, text: BLANK, items: [] }
}

export function draftOf({ id, title, text, items }: Note): NoteDraft {
  return {
    id,
    title: fieldOf(title, asLine(title)),
    text: fieldOf(
      text,
      wordings(text)
        .map((version) => version.text)
        .reduce(joinLines, ''),
    ),
    items: items.map((item) => ({ ...fieldOf(item.text, asLine(item.text)), id: item.id, isRemoved: false })),
  }
}

function fieldOf(versions: Versions, text: string): Field {
  return { from: versions.map(({ key }) => key), was: wordings(versions).length > 1 ? null : text, text }
}

/** Keeps every line of both texts. Those that they share, in the same order, appear once. */
export function joinLines(first: string, second: string): string {
  if (first === '') return second
  const rest = first.split('\n')
  const joined: string[] = []
  let added: string[] = []
  for (const line of second.split('\n')) {
    const at = rest.indexOf(line)
    // Blank lines are all alike, so a distant one says nothing about where we are.
    if (at < 0 || (at > 0 && line.trim() === '')) added.push(line)
    else {
      joined.push(...rest.splice(0, at), ...added, ...rest.splice(0, 1))
      added = []
    }
  }
  return [...joined, ...rest, ...added].join('\n')
}

export function linesOf(text: string): string[] {
  return text.split('\n').flatMap((line) => line.trim() || [])
}

/** Adds an item to the end of the list for each text. */
export function withItems(draft: NoteDraft, texts: readonly string[]): NoteDraft {
  const last = Number.parseInt(draft.items.at(-1)?.id.slice(0, PLACE_DIGITS) ?? '', 10) || 0
  const added = texts.map((text, at) => {
    const id = String(last + 1 + at).padStart(PLACE_DIGITS, '0') + uniqueId()
    return { ...BLANK, id, text, isRemoved: false }
  })
  return { ...draft, items: [...draft.items, ...added] }
}

/** By how many characters the first field that is too long is over its limit, and that limit. Null if all fit. */
export function excessOf({ title, text, items }: NoteDraft): { excess: number; limit: number } | null {
  const fields = [
    { field: text, limit: MAX_TEXT_LENGTH },
    ...[title, ...items].map((field) => ({ field, limit: MAX_LINE_LENGTH })),
  ]
  const over = fields.map(({ field, limit }) => ({ excess: field.text.trim().length - limit, limit }))
  return over.find(({ excess }) => excess > 0) ?? null
}

export function isBlank({ title, text, items }: NoteDraft): boolean {
  return [title, text, ...items].every((field) => field.text.trim() === '')
}
