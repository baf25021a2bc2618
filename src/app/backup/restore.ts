import type { SharedStore } from '../../group/internal.ts'
import {
  ATTACHMENT_STORE_NAME,
  readMatch,
  STORE_NAME as MATCH_STORE,
} from '../../match/records/match-store.ts'
import { CHAT_STORE, ignoreStorageFailure, NOTES_STORE, storeNamed } from '../session/shared-stores.ts'
import { BACKED_UP, type Backup, type BackupEntry } from './backup-file.ts'

type People = Readonly<Record<'own' | 'partner', { id: string; name: string }>>

export interface BackupTarget {
  readonly stores: readonly SharedStore[]
  readonly people: People
}

export function takeBackup({ stores, people }: BackupTarget): Backup {
  const entries = BACKED_UP.flatMap((name) => {
    const { store, replica } = storeNamed(stores, name)
    return store
      .entries()
      .map(([key, value]) => ({ store: name, key, time: replica.describe(key)?.time ?? 0, value }))
  })
  return { devices: [people.own, people.partner], entries }
}

export function isOfPairing({ devices }: Backup, { own, partner }: People): boolean {
  return [own, partner].every(({ id }) => devices.some((device) => device.id === id))
}

/** Brings back what is missing or older here, and resolves to the number of such entries. */
export async function restore(backup: Backup, { stores, people }: BackupTarget): Promise<number> {
  const writes: Promise<void>[] = []
  let restored = 0

  function write(name: string, entries: readonly BackupEntry[], time: number): void {
    const { replica } = storeNamed(stores, name)
    const writing = replica.transactAt(time, (transaction) =>
      entries.forEach(({ key, value }) => transaction.put(key, value)),
    )
    writes.push(ignoreStorageFailure(writing))
    restored += entries.length
  }

  const oldestFirst = backup.entries.toSorted((a, b) => a.time - b.time)
  const entriesOf = (name: string): BackupEntry[] => oldestFirst.filter(({ store }) => store === name)

  for (const name of [NOTES_STORE, CHAT_STORE]) {
    const { replica } = storeNamed(stores, name)
    for (const entry of entriesOf(name)) {
      const here = replica.describe(entry.key)
      if (!here || here.deleted || here.time < entry.time) write(name, [entry], entry.time)
    }
  }

  // A match is restored whole or not at all, and only to the two devices that played it.
  // It is written with its oldest time, so that a copy which the partner still has wins.
  if (isOfPairing(backup, people) && !readMatch(storeNamed(stores, MATCH_STORE).store)) {
    for (const name of [ATTACHMENT_STORE_NAME, MATCH_STORE]) {
      const entries = entriesOf(name)
      if (entries[0]) write(name, entries, entries[0].time)
    }
  }

  await Promise.all(writes)
  return restored
}
