import { fromBase64, toBase64 } from 'lib0/buffer'
import * as v from 'valibot'
import { encodingOf } from '../../base/codecs.ts'
import { ATTACHMENT_STORE_NAME } from '../../match/records/attachments.ts'
import { STORE_NAME as MATCH_STORE } from '../../match/records/match-store.ts'
import { DeviceId } from '../../net/greeting.ts'
import { checkKey, checkValue } from '../../store/limits.ts'
import type { Value } from '../../store/types.ts'
import { tidyName } from '../profile/profile.ts'
import { CHAT_STORE, NOTES_STORE } from '../session/shared-stores.ts'
import { TURNS_STORE } from '../together/turns.ts'
import { words } from './words.ts'

const KIND = 'tandem-backup'
const FORMAT = 2
const LATEST_TIME = 8e12
const MAX_PEOPLE = 256
export const MAX_BACKUP_MEGABYTES = 32
/** Who has which device is of no use to another room, and private stores never leave the device. */
export const BACKED_UP = [NOTES_STORE, CHAT_STORE, TURNS_STORE, MATCH_STORE, ATTACHMENT_STORE_NAME] as const

export interface BackupEntry {
  readonly store: (typeof BACKED_UP)[number]
  readonly key: string
  /** When it was written, in milliseconds. */
  readonly time: number
  readonly value: Value
}

export interface Author {
  readonly id: string
  readonly name: string
}

export interface Backup {
  /** Tells its room from others, and opens none. Format 1 has no such mark. */
  readonly room: string | null
  /** Whoever saved it comes first. */
  readonly people: readonly [Author, ...Author[]]
  readonly entries: readonly BackupEntry[]
}

type BackupErrorCode = keyof typeof words.problems

/** Its message is for the user, so what a parser said is only its cause. */
export class BackupError extends Error {
  override readonly name = 'BackupError'
  readonly code: BackupErrorCode

  constructor(code: BackupErrorCode, detail = 0, options?: ErrorOptions) {
    super(words.problems[code](detail), options)
    this.code = code
  }
}

const Labelled = v.object({ kind: v.literal(KIND) })
const Newer = v.object({ format: v.pipe(v.number(), v.gtValue(FORMAT)) })
const StoredEntry = v.object({
  store: v.picklist(BACKED_UP),
  key: v.string(),
  time: v.pipe(v.number(), v.integer(), v.minValue(0), v.maxValue(LATEST_TIME)),
  value: v.optional(v.unknown()),
  base64: v.optional(v.string()),
})
const StoredAuthor = v.object({ id: DeviceId, name: v.pipe(v.string(), v.transform(tidyName)) })
const People = v.pipe(
  v.tupleWithRest([StoredAuthor], StoredAuthor),
  v.check(
    (people) => people.length <= MAX_PEOPLE && new Set(people.map(({ id }) => id)).size === people.length,
  ),
)
const Entries = v.array(v.unknown())
const StoredBackup = v.variant('format', [
  // Release 1 knew only devices. Each one's id has become that of its person.
  v.object({ format: v.literal(1), devices: v.pipe(People, v.length(2)), entries: Entries }),
  v.object({ format: v.literal(FORMAT), room: v.string(), people: People, entries: Entries }),
])

/** Refuses to make a file that `readBackup` would refuse for its size. */
export function writeBackup({ room, people, entries }: Backup): Blob {
  const stored = {
    kind: KIND,
    format: FORMAT,
    room,
    people: people.map(({ id, name }) => ({ id, name })),
    entries: entries.map(({ value, ...entry }) =>
      value instanceof Uint8Array ? { ...entry, base64: toBase64(value) } : { ...entry, value },
    ),
  }
  const file = new Blob([JSON.stringify(stored, null, 2), '\n'], { type: 'application/json' })
  checkSize(file)
  return file
}

/** Checks the whole file, so that restoring what it returns cannot fail half way. Rejects with a `BackupError`. */
export async function readBackup(file: Blob): Promise<Backup> {
  checkSize(file)
  const bytes = await file.arrayBuffer().catch(() => Promise.reject(new BackupError('BACKUP_UNREADABLE')))
  const json = parse(decodeText(new Uint8Array(bytes)))
  if (!v.is(Labelled, json)) throw new BackupError('BACKUP_FOREIGN')
  if (v.is(Newer, json)) throw new BackupError('BACKUP_NEWER_FORMAT')
  const result = v.safeParse(StoredBackup, json, { abortEarly: true })
  if (!result.success) throw new BackupError('BACKUP_DAMAGED', 0, { cause: result.issues })
  const stored = result.output
  const entries = stored.entries.map(readEntry)
  return stored.format === 1
    ? { room: null, people: stored.devices, entries }
    : { room: stored.room, people: stored.people, entries }
}

/** By the calendar of the person who saves it. */
export function fileNameAt(date: Date): string {
  const day = [date.getFullYear(), date.getMonth() + 1, date.getDate()]
  return `${KIND}-${day.map((part) => String(part).padStart(2, '0')).join('-')}.json`
}

function checkSize({ size }: Blob): void {
  if (size > MAX_BACKUP_MEGABYTES * 1e6) throw new BackupError('BACKUP_TOO_LARGE', MAX_BACKUP_MEGABYTES)
}

/**
 * Editors on Windows add a byte order mark or save as UTF-16. `FileReader.readAsText` would misread UTF-16 that has
 * no mark, and would restore a file in any other encoding with its accents destroyed.
 */
function decodeText(bytes: Uint8Array): string {
  try {
    return new TextDecoder(encodingOf(bytes), { fatal: true }).decode(bytes)
  } catch {
    throw new BackupError('BACKUP_ENCODING')
  }
}

function parse(text: string): unknown {
  if (text.trim() === '') throw new BackupError('BACKUP_EMPTY')
  try {
    return JSON.parse(text)
  } catch (error) {
    throw new BackupError('BACKUP_NOT_JSON', 0, { cause: error })
  }
}

function readEntry(stored: unknown, index: number): BackupEntry {
  try {
    const entry = v.parse(StoredEntry, stored)
    const { store, key, time, base64 } = entry
    if ((base64 === undefined) === (entry.value === undefined))
      throw new Error('It needs one of value and base64')
    const value = base64 === undefined ? entry.value : readBytes(base64)
    checkKey(key)
    checkValue(value)
    return { store, key, time, value }
  } catch (error) {
    throw new BackupError('BACKUP_DAMAGED', index + 1, { cause: error })
  }
}

function readBytes(base64: string): Uint8Array {
  if (base64.length % 4 !== 0 || !/^[A-Za-z\d+/]*={0,2}$/.test(base64))
    throw new Error('Its bytes are not base64')
  return fromBase64(base64)
}
