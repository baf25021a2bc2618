import * as Y from 'yjs'
import { closedLog, randomDeviceId, staleLog, type StoreStorage, type UpdateLog } from './storage.ts'

interface Kept {
  /** A document drops overwritten values as updates arrive, which a list of updates would not. */
  doc: Y.Doc
  writes: number
  erased?: true
}

/** Lasts as long as the returned object, so stores on it can be closed and opened again. */
export function memoryStorage(): StoreStorage {
  const deviceId = randomDeviceId()
  const stores = new Map<string, Kept>()
  const settings = new Map<string, string | undefined>()
  return {
    deviceId: () => Promise.resolve(deviceId),
    names: () => Promise.resolve([...stores.keys()]),
    setting: (key, change) => Promise.resolve(settings.set(key, change(settings.get(key))).get(key)),
    erase(name) {
      const kept = stores.get(name)
      if (kept) kept.erased = true
      stores.delete(name)
      return Promise.resolve()
    },
    open(name) {
      const kept = stores.get(name) ?? { doc: new Y.Doc(), writes: 0 }
      stores.set(name, kept)
      return Promise.resolve({ stored: Y.encodeStateAsUpdate(kept.doc), log: logInto(kept) })
    },
  }
}

function logInto(kept: Kept): UpdateLog {
  let { doc } = kept
  const writesAtOpen = kept.writes
  let closed = false

  function write(isStale: boolean, change: () => void): Promise<void> {
    if (closed || isStale || kept.erased) return Promise.reject(closed ? closedLog() : staleLog())
    change()
    kept.writes++
    return Promise.resolve()
  }

  return {
    append: (updates) =>
      write(kept.doc !== doc, () =>
        doc.transact(() => updates.forEach((update) => Y.applyUpdate(doc, update))),
      ),
    replace: (snapshot) =>
      write(kept.writes !== writesAtOpen, () => {
        kept.doc = doc = new Y.Doc()
        Y.applyUpdate(doc, snapshot)
      }),
    close() {
      closed = true
    },
  }
}
