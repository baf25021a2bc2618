import * as Y from 'yjs'
import { StoreError } from '../errors.ts'
import { randomDeviceId, type StoreStorage, type UpdateLog } from './storage.ts'

/** Lasts as long as the returned object, so stores on it can be closed and opened again. */
export function memoryStorage(): StoreStorage {
  const deviceId = randomDeviceId()
  // A document drops overwritten values as updates arrive, which a list of updates would not.
  const docs = new Map<string, Y.Doc>()
  return {
    deviceId: () => Promise.resolve(deviceId),
    erase: (name) => Promise.resolve(void docs.delete(name)),
    open(name) {
      const doc = docs.get(name) ?? new Y.Doc()
      docs.set(name, doc)
      return Promise.resolve({ stored: Y.encodeStateAsUpdate(doc), log: logInto(doc) })
    },
  }
}

function logInto(doc: Y.Doc): UpdateLog {
  let closed = false
  return {
    append(updates) {
      if (closed) return Promise.reject(new StoreError('STORAGE_FAILED', 'The log is closed'))
      doc.transact(() => updates.forEach((update) => Y.applyUpdate(doc, update)))
      return Promise.resolve()
    },
    close() {
      closed = true
    },
  }
}
