import type { SharedStore } from '../../group/internal.ts'
import { ATTACHMENT_STORE_NAME } from '../../match/records/attachments.ts'
import { readMatch, STORE_NAME as MATCH_STORE } from '../../match/records/match-store.ts'
import { readMessage } from '../chat/messages.ts'
import { NoteEditor } from '../notes/edits.ts'
import { isInBin, isPartOfNote, isShown, noteIdOf, readNotes } from '../notes/note.ts'
import type { OpenRoom } from '../rooms/open-room.ts'
import { findPerson, peopleOf } from '../rooms/people.ts'
import type { Records } from '../rooms/records.ts'
import type { Room } from '../rooms/room.ts'
import {
  ALIAS,
  CHAT_STORE,
  ignoreStorageFailure,
  NOTES_STORE,
  splitOldKey,
} from '../session/shared-stores.ts'
import { TURNS_STORE } from '../together/turns.ts'
import { isOfRoom, markOf, unknownIn, type Matches } from './authors.ts'
import { BACKED_UP, type Backup, type BackupEntry } from './backup-file.ts'

type Target = Pick<OpenRoom, 'group'> & { readonly view: () => { readonly room: Room } }

export interface Restored {
  readonly notes: number
  readonly messages: number
  readonly hasGame: boolean
  /** Entries that were left out. */
  readonly damaged: number
}

/** What a device has noted about itself would be untrue after a wipe, and in another room. */
const OF_THE_DEVICE = /^(sent|joined)\//

export async function takeBackup({ group, view }: Target): Promise<Backup> {
  const stores = await Promise.all(
    BACKED_UP.map((name) => group.openShared(name).then(({ store }) => ({ name, store }))),
  )
  const entries = stores.flatMap(({ name, store }) => {
    // A readable file should not hold what people have deleted.
    const deleted = new Set(
      name === NOTES_STORE ? readNotes(store).flatMap((note) => (isShown(note) ? [] : note.keys)) : [],
    )
    return store
      .entries()
      .filter(([key]) => !deleted.has(key) && !(name === CHAT_STORE && OF_THE_DEVICE.test(key)))
      .map(([key, value]) => ({ store: name, key, time: store.describe(key)?.time ?? 0, value }))
  })
  const { room } = view()
  const own = room.people.find(({ id }) => id === room.person) ?? { id: room.person, name: '' }
  return { room: markOf(room), people: [own, ...room.people.filter((person) => person !== own)], entries }
}

/** Brings back what is missing here. All is written with its old time, so it loses to every later edit and delete. */
export async function restore(
  backup: Backup,
  target: Target,
  records: Records,
  matches: Matches,
): Promise<Restored> {
  const { group } = target
  const { room } = target.view()
  const [notes, chat] = await Promise.all([group.openShared(NOTES_STORE), group.openShared(CHAT_STORE)])
  const entriesOf = (name: string): BackupEntry[] => backup.entries.filter(({ store }) => store === name)
  const contentOf = (name: string): BackupEntry[] =>
    entriesOf(name).filter((entry) => !entry.key.startsWith(ALIAS) && !isDamaged(entry))

  const unknown = unknownIn(room, backup)
  const former = unknown.flatMap((author) => (matches.has(author.id) ? [] : [{ ...author, devices: [] }]))
  records.rooms.update(room.id, (latest) => ({ ...latest, people: [...latest.people, ...former] }))
  for (const { name, store } of [notes, chat]) {
    const inherited = entriesOf(name).flatMap(({ key, value }) =>
      key.startsWith(ALIAS) && typeof value === 'string'
        ? [[key.slice(ALIAS.length), matches.get(value) ?? value] as const]
        : [],
    )
    await ignoreStorageFailure(
      store.transact((writes) => {
        for (const { id } of former) if (writes.get(ALIAS + id) !== undefined) writes.delete(ALIAS + id)
        for (const [id, person] of [...inherited, ...matches])
          if (!findPerson(id, peopleOf(room)) && writes.get(ALIAS + id) !== person)
            writes.put(ALIAS + id, person)
      }),
    )
  }

  const messages = missingIn(chat, contentOf(CHAT_STORE))
  await writeAtOldTimes(chat, messages)
  return {
    notes: await restoreNotes(notes, contentOf(NOTES_STORE), room),
    messages: messages.filter(({ key, value }) => readMessage(key, value)).length,
    hasGame: isOfRoom(room, backup) && (await restoreGames(target, entriesOf)),
    damaged: backup.entries.filter(isDamaged).length,
  }
}

/** No screen could show it, and once written it would stand in the way of a sound copy. */
function isDamaged({ store, key, value }: BackupEntry): boolean {
  if (store === NOTES_STORE) return !key.startsWith(ALIAS) && !isPartOfNote(key, value)
  const isMessage = store === CHAT_STORE && (key.startsWith('message/') || splitOldKey(key) !== null)
  return isMessage && !readMessage(key, value)
}

/** A key that was deleted here is not missing. Only release 1's keys were ever written twice. */
function missingIn({ replica }: SharedStore, entries: readonly BackupEntry[]): BackupEntry[] {
  return entries.filter(({ key, time }) => {
    const here = replica.describe(key)
    return !here || (splitOldKey(key) !== null && here.time < time)
  })
}

/** Release 1's keys keep their own times, which are shown. The rest share one write, at the oldest of theirs. */
async function writeAtOldTimes(shared: SharedStore, entries: readonly BackupEntry[]): Promise<void> {
  const apart = entries.filter(({ key }) => splitOldKey(key)).map((entry) => [entry])
  const together = entries.filter(({ key }) => !splitOldKey(key))
  await Promise.all([together, ...apart].map((some) => writeTogether(shared, some)))
}

function writeTogether({ replica }: SharedStore, entries: readonly BackupEntry[]): Promise<void> {
  const oldest = entries.reduce((least, { time }) => Math.min(least, time), Infinity)
  return ignoreStorageFailure(
    replica.transactAt(oldest, (writes) => entries.forEach(({ key, value }) => writes.put(key, value))),
  )
}

/** A note that the restorer deleted comes back. One that anyone else deleted does not. Resolves to how many changed. */
async function restoreNotes(
  shared: SharedStore,
  entries: readonly BackupEntry[],
  room: Room,
): Promise<number> {
  const { store, replica } = shared
  const people = peopleOf(room)
  const isOwn = (id: string): boolean => findPerson(id, people) === people.own
  const before = new Map(readNotes(store).map((note) => [note.id, note]))

  function wasDeletedByUs({ key }: BackupEntry): boolean {
    const [note, last] = [before.get(noteIdOf(key) ?? ''), replica.describe(key)]
    if (note)
      return !isShown(note) && note.deletions.length > 0 && note.deletions.every(({ by }) => isOwn(by))
    return last !== undefined && last.deleted && isOwn(last.writer)
  }

  const ours = entries.filter(wasDeletedByUs)
  // One that is still in the bin has its later edits, which the backup lacks.
  const erased = ours.filter(({ key }) => {
    const note = before.get(noteIdOf(key) ?? '')
    return !note || !isInBin(note)
  })
  await writeAtOldTimes(shared, [...new Set([...missingIn(shared, entries), ...erased])])
  const editor = new NoteEditor(store, room.person)
  const revived = new Set(ours.map(({ key }) => noteIdOf(key)))
  for (const note of readNotes(store))
    if (revived.has(note.id) && note.deletions.length > 0) editor.undelete(note)
  return readNotes(store).filter(
    (note) => isShown(note) && JSON.stringify(note) !== JSON.stringify(before.get(note.id)),
  ).length
}

/** A live match comes back whole or not at all, and never replaces one. A game of turns only gains moves. */
async function restoreGames({ group }: Target, entriesOf: (name: string) => BackupEntry[]): Promise<boolean> {
  const turns = await group.openShared(TURNS_STORE)
  const moves = entriesOf(TURNS_STORE).filter(({ key }) => !turns.replica.describe(key))
  await writeTogether(turns, moves)
  if (!entriesOf(MATCH_STORE).some(({ key }) => key === 'match')) return moves.length > 0

  const [attachments, match] = await Promise.all([
    group.openShared(ATTACHMENT_STORE_NAME),
    group.openShared(MATCH_STORE),
  ])
  if (readMatch(match.store)) return moves.length > 0
  await Promise.all([attachments, match].map((shared) => writeTogether(shared, entriesOf(shared.name))))
  return true
}
