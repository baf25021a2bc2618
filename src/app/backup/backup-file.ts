import { fromBase64, toBase64 } from 'lib0/buffer'
import * as v from 'valibot'
import { encodingOf } from '../../base/codecs.ts'
import { ATTACHMENT_STORE_NAME, STORE_NAME as MATCH_STORE } from '../../match/records/match-store.ts'
import type { Device } from '../../pairing/invite/exchange.ts'
import { checkKey, checkValue } from '../../store/limits.ts'
import type { Value } from '../../store/types.ts'
import { CHAT_STORE, NOTES_STORE } from '../session/shared-stores.ts'
import { words } from './words.ts'

const KIND = 'tandem-backup'
const FORMAT = 1
const LATEST_TIME = 8e12
export const MAX_BACKUP_MEGABYTES = 32
/** Reactions are fleeting, and private stores never leave the device. */
export const BACKED_UP = [NOTES_STORE, CHAT_STORE, MATCH_STORE, ATTACHMENT_STORE_NAME] as const

export interface BackupEntry {
  readonly store: (typeof BACKED_UP)[number]
  readonly key: string
  /** When it was written, in milliseconds. */
  readonly time: number
  readonly value: Value
}

export interface Backup {
  readonly devices: readonly Device[]
  readonly entries: readonly BackupEntry[]
}

type BackupErrorCode = keyof typeof words.problems

export class BackupError extends Error {
  override readonly name = 'BackupError'
  readonly code: BackupErrorCode

  constructor(code: BackupErrorCode, detail = '', reason = '') {
    super(words.problems[code](detail, reason))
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
const StoredBackup = v.object({
  format: v.literal(FORMAT),
  devices: v.pipe(
    v.array(v.object({ id: v.string(), name: v.pipe(v.string(), v.maxLength(256)) })),
    v.length(2),
  ),
  entries: v.array(StoredEntry),
})

/** Refuses to make a file that `readBackup` would refuse for its size. */
export function writeBackup({ devices, entries }: Backup): Blob {
  const stored = {
    kind: KIND,
    format: FORMAT,
    devices: devices.map(({ id, name }) => ({ id, name })),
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
  if (!result.success) {
    const [issue] = result.issues
    throw new BackupError('BACKUP_DAMAGED', v.getDotPath(issue) ?? '', issue.message.slice(0, 160))
  }
  return { devices: result.output.devices, entries: result.output.entries.map(readEntry) }
}

function checkSize({ size }: Blob): void {
  if (size > MAX_BACKUP_MEGABYTES * 1e6)
    throw new BackupError('BACKUP_TOO_LARGE', String(MAX_BACKUP_MEGABYTES))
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
    throw new BackupError('BACKUP_NOT_JSON', reasonOf(error))
  }
}

function readEntry(entry: v.InferOutput<typeof StoredEntry>, index: number): BackupEntry {
  const { store, key, time, base64 } = entry
  try {
    if ((base64 === undefined) === (entry.value === undefined))
      throw new Error('It needs one of value and base64')
    const value = base64 === undefined ? entry.value : readBytes(base64)
    checkKey(key)
    checkValue(value)
    return { store, key, time, value }
  } catch (error) {
    throw new BackupError('BACKUP_DAMAGED', `entries.${index}`, reasonOf(error))
  }
}

function readBytes(base64: string): Uint8Array {
  if (base64.length % 4 !== 0 || !/^[A-Za-z\d+/]*={0,2}$/.test(base64))
    throw new Error('Its bytes are not base64')
  return fromBase64(base64)
}

function reasonOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error)
}
