import { statSync } from 'node:fs'
import { resolve } from 'node:path'
import * as v from 'valibot'
import { StoreError } from '../errors.ts'
import { Sqlite } from './sqlite.ts'
import { eraseSqliteLog, openSqliteLog } from './sqlite-log.ts'
import { randomDeviceId, type StoreStorage } from './storage.ts'

const Text = v.object({ text: v.pipe(v.string(), v.parseJson(), v.string()) })

/**
 * Keeps a device's stores in a folder, which it makes if need be. Processes that share the folder are one device.
 * Throws `STORAGE_FAILED` if the folder cannot be used, and `NEWER_FORMAT` if a later version wrote it.
 */
export function fileStorage(folder: string): Required<StoreStorage> {
  const db = openFolder(folder)
  const { dev, ino } = statSync(folder, { bigint: true })

  function changeSetting<Result extends string | undefined>(
    name: string,
    change: (stored: string | undefined) => Result,
  ): Result {
    const key = JSON.stringify(name)
    const read = (): string | undefined =>
      db.all(Text, 'SELECT value AS text FROM settings WHERE key = ?', key)[0]?.text
    // A mere look must not wait for another process's write.
    const seen = db.read(read)
    const wanted = change(seen)
    if (wanted === seen) return wanted
    const { result, dropped } = db.write(() => {
      const stored = read()
      const changed = stored === seen ? wanted : change(stored)
      if (changed === undefined) db.run('DELETE FROM settings WHERE key = ?', key)
      else if (changed !== stored) db.run('REPLACE INTO settings VALUES (?, ?)', key, JSON.stringify(changed))
      return { result: changed, dropped: stored !== undefined && changed === undefined }
    })
    if (dropped) db.emptyWal()
    return result
  }

  return {
    place: `${dev}:${ino}`,
    deviceId: async () => changeSetting('device', (stored) => stored ?? randomDeviceId()),
    setting: async (key, change) => changeSetting(`setting:${key}`, change),
    names: async () => db.read(() => db.all(Text, 'SELECT name AS text FROM logs')).map(({ text }) => text),
    open: async (name) => openSqliteLog(db, name),
    erase: async (name) => eraseSqliteLog(db, name),
  }
}

function openFolder(folder: unknown): Sqlite {
  // An empty path, as from a variable that is not set, would mean the working folder.
  if (typeof folder !== 'string' || folder === '')
    throw new StoreError('STORAGE_FAILED', 'fileStorage needs the path of a folder')
  try {
    return new Sqlite(resolve(folder))
  } catch (cause) {
    if (cause instanceof StoreError) throw cause
    const reason = cause instanceof Error ? cause.message : String(cause)
    throw new StoreError('STORAGE_FAILED', `Cannot keep data in ${folder}: ${reason}`, { cause })
  }
}
