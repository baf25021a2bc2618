/**
 * Notes, as their store holds them. Nothing is overwritten: an edit adds a version of a part under a key of its own, and
 * deletes the versions that its author had seen. So of two edits made apart, both remain.
 *
 * | Key `note/<note>/<part>/<version>`, by part | Meaning                                                           |
 * |---------------------------------------------|-------------------------------------------------------------------|
 * | `made`                                      | Who made the note, and when                                       |
 * | `title`, `text`, `item.<item>`              | Words. Items are in the order of their ids                        |
 * | `tick.<item>`                               | The item is ticked while this has a version                       |
 * | `edited`                                    | Every edit renews it, and the note is deleted while it has none   |
 * | `deleted`                                   | Who deleted the note, and when                                    |
 *
 * A note of release 1, `<author>/<name>`, is read as the first versions of a note, with ids that every device derives
 * alike. Nothing is copied, so nothing can be copied twice. Null under such a version's key says that it was replaced.
 */
import * as v from 'valibot'
import type { Store } from '../../group/types.ts'
import type { Value } from '../../store/types.ts'
import { digest, LATEST_TIME, personBehind, splitOldKey } from '../session/shared-stores.ts'

export const MAX_LINE_LENGTH = 500
export const MAX_TEXT_LENGTH = 20_000
const LABEL_LENGTH = 40

const StoredVersion = v.object({
  by: v.string(),
  time: v.pipe(v.number(), v.minValue(0), v.maxValue(LATEST_TIME)),
  text: v.optional(v.pipe(v.string(), v.maxLength(MAX_TEXT_LENGTH)), ''),
})

export interface Version extends v.InferOutput<typeof StoredVersion> {
  readonly key: string
}

/** Oldest first. There are several after edits that did not see each other. */
export type Versions = readonly Version[]

export interface Item {
  readonly id: string
  readonly text: Versions
  readonly ticks: Versions
}

export interface Note {
  readonly id: string
  readonly author: string
  readonly madeAt: number
  readonly title: Versions
  readonly text: Versions
  readonly items: readonly Item[]
  readonly edits: Versions
  readonly deletions: Versions
  /** The store's keys that belong to it. */
  readonly keys: readonly string[]
}

interface Parts {
  readonly keys: string[]
  readonly versions: Map<string, Version[]>
}

/** Starts the id of a version that has no key of its own. */
const DERIVED = '~'

export function isDerived(key: string): boolean {
  return key.includes(`/${DERIVED}`)
}

/** The id of the note that a key belongs to. */
export function noteIdOf(key: string): string | undefined {
  return splitOldKey(key) ? digest(key) : /^note\/([\w-]+)\/[\w.-]+\/~?[\w-]+$/.exec(key)?.[1]
}

export function isPartOfNote(key: string, value: Value): boolean {
  if (splitOldKey(key)) return typeof value === 'string'
  return noteIdOf(key) !== undefined && (isDerived(key) ? value === null : v.is(StoredVersion, value))
}

/** Newest first, with those that were deleted. What is malformed is left out. */
export function readNotes(store: Store): Note[] {
  const notes = new Map<string, Parts>()
  for (const [key, value] of store.entries()) {
    const id = noteIdOf(key)
    if (id === undefined) continue
    const parts: Parts = notes.get(id) ?? { keys: [], versions: new Map() }
    notes.set(id, parts)
    parts.keys.push(key)
    const stored = v.safeParse(StoredVersion, value)
    const versions = splitOldKey(key)
      ? oldVersions(store, key, id)
      : stored.success
        ? [{ ...stored.output, key }]
        : []
    for (const version of versions) {
      const part = version.key.split('/')[2] ?? ''
      const others = parts.versions.get(part) ?? []
      parts.versions.set(part, [...others, { ...version, by: personBehind(store, version.by) }])
    }
  }
  return [...notes]
    .flatMap(([id, parts]) => assemble(id, parts) ?? [])
    .sort((a, b) => b.madeAt - a.madeAt || (a.id < b.id ? -1 : 1))
}

/** The text is in its versions' ids, so an edit that a phone of release 1 made apart is a version like any other. */
function oldVersions(store: Store, key: string, id: string): Version[] {
  const [old, text] = [splitOldKey(key), store.get(key)]
  if (!old || typeof text !== 'string') return []
  const [by, time] = [old.author, store.describe(key)?.time ?? 0]
  return [
    { key: `note/${id}/made/${DERIVED}0`, by, time, text: '' },
    { key: `note/${id}/title/${DERIVED}0`, by, time, text: old.name },
    { key: `note/${id}/text/${DERIVED}${digest(text)}`, by, time, text },
    { key: `note/${id}/edited/${DERIVED}${digest(text)}`, by, time, text: '' },
  ].filter((version) => store.get(version.key) === undefined)
}

function assemble(id: string, { keys, versions }: Parts): Note | undefined {
  const byAge = (a: Version, b: Version): number => a.time - b.time || (a.key < b.key ? -1 : 1)
  const part = (name: string): Versions => versions.get(name)?.sort(byAge) ?? []
  const made = part('made')[0] ?? [...versions.values()].flat().sort(byAge)[0]
  if (!made) return undefined
  const items = [...versions.keys()]
    .flatMap((name) => /^item\.(.+)$/.exec(name)?.[1] ?? [])
    .sort()
    .map((item) => ({ id: item, text: part(`item.${item}`), ticks: part(`tick.${item}`) }))
  const [title, text, edits, deletions] = [part('title'), part('text'), part('edited'), part('deleted')]
  return { id, author: made.by, madeAt: made.time, title, text, items, edits, deletions, keys }
}

/** The versions that say something, once each. Two people who make the same change do not disagree. */
export function wordings(versions: Versions): Version[] {
  return versions.filter(
    ({ text }, at) => text !== '' && versions.findIndex((each) => each.text === text) === at,
  )
}

/** Every version of a title or an item, on one line. */
export function asLine(versions: Versions): string {
  return wordings(versions)
    .map(({ text }) => text)
    .join(' / ')
}

/** All that a note says. Its author and its time are not part of that, so a search does not find them. */
export function wordsIn({ title, text, items }: Note): string[] {
  return [title, text, ...items.map((item) => item.text)].flatMap(wordings).map((version) => version.text)
}

/** What to call a note: its title, or else how it begins. */
export function labelOf(note: Note): string {
  const characters = Array.from(wordsIn(note)[0]?.split('\n')[0] ?? '')
  return characters.slice(0, LABEL_LENGTH).join('') + (characters.length > LABEL_LENGTH ? '…' : '')
}

export function isShown(note: Note): boolean {
  return note.edits.length > 0 && wordsIn(note).length > 0
}

/** Deleted, and not erased yet. */
export function isInBin(note: Note): boolean {
  return note.edits.length === 0 && note.deletions.length > 0 && wordsIn(note).length > 0
}

/** A search ignores case, and the full width in which a Chinese keyboard may type digits and letters. */
export function matches(search: string, texts: readonly string[]): boolean {
  const fold = (text: string): string => text.normalize('NFKC').toLowerCase()
  const wanted = fold(search.trim())
  return wanted === '' || texts.some((text) => fold(text).includes(wanted))
}
