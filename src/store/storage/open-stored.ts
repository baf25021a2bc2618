/**
 * Reads a store's documents out of any storage.
 *
 * A program's own storage may have only `append`. It can refuse no update, so each later generation gets a log of its
 * own there, and the store's first log lists them. None is removed, since another tab may still be appending to it.
 */
import * as Y from 'yjs'
import { loadDocument } from '../document/check-document.ts'
import { StoreDocument } from '../document/document.ts'
import { compareGenerations } from '../document/generation.ts'
import type { Generation } from '../types.ts'
import type { OpenedLog, StoreStorage, UpdateLog } from './storage.ts'

const LATER_LOGS = 'later-logs'

/** From a storage that has had to load and check the document anyway, which spares doing both again. */
export interface LoadedLog extends OpenedLog {
  readonly doc: Y.Doc
}

export function loadedLog(doc: Y.Doc, log: UpdateLog): LoadedLog {
  return {
    doc,
    get stored() {
      return Y.encodeStateAsUpdate(doc)
    },
    log,
  }
}

export interface StoreLog extends Omit<UpdateLog, 'replace'> {
  replace(snapshot: Uint8Array, generation: Generation): Promise<void>
}

export interface Stored {
  /** The one that `log` appends to. */
  readonly latest: StoreDocument
  readonly earlier: readonly StoreDocument[]
  readonly log: StoreLog
  /** Whether replacing frees what was stored before. */
  readonly shrinks: boolean
}

export async function openStored(
  storage: StoreStorage,
  name: string,
  deviceId: string,
  onAnswer: () => void,
): Promise<Stored> {
  const logs: UpdateLog[] = []
  const close = (): Promise<unknown> => Promise.allSettled(logs.map(async (log) => log.close()))
  async function open(logName: string): Promise<{ doc: Y.Doc; document: StoreDocument; log: UpdateLog }> {
    const opened = await storage.open(logName, onAnswer)
    onAnswer()
    logs.push(opened.log)
    const doc = docIn(opened)
    return { doc, document: new StoreDocument(doc, deviceId), log: opened.log }
  }

  try {
    const first = await open(name)
    const later = await Promise.all(laterLogsIn(first.doc, name).map(open))
    const [latest = first, ...earlier] = [first, ...later].sort((a, b) =>
      compareGenerations(b.document.generation, a.document.generation),
    )
    const firstLog = first.log
    const shrinks = later.length === 0 && firstLog.replace !== undefined
    let { log } = latest

    async function replace(snapshot: Uint8Array, { number, id }: Generation): Promise<void> {
      if (shrinks) return firstLog.replace?.(snapshot)
      const label = `${number}-${id}`
      log = (await open(laterLogName(label, name))).log
      await log.append([snapshot])
      const listing = new Y.Doc()
      listing.getMap(LATER_LOGS).set(label, true)
      await firstLog.append([Y.encodeStateAsUpdate(listing)])
    }

    return {
      latest: latest.document,
      earlier: earlier.map(({ document }) => document),
      log: {
        append: (updates, erases) => log.append(updates, erases),
        follow: (follower) => log.follow?.(follower),
        replace,
        close,
      },
      shrinks,
    }
  } catch (error) {
    void close()
    throw error
  }
}

/** Removes the logs of all its generations. Close them first. */
export async function eraseStored(storage: StoreStorage, name: string): Promise<void> {
  const later = await storage
    .open(name)
    .then(async (opened) => {
      await opened.log.close()
      return laterLogsIn(docIn(opened), name)
    })
    // What cannot be read can still be erased.
    .catch(() => [])
  for (const logName of [name, ...later]) await storage.erase(logName)
}

function docIn(opened: OpenedLog | LoadedLog): Y.Doc {
  return 'doc' in opened && opened.doc instanceof Y.Doc ? opened.doc : loadDocument(opened.stored, LATER_LOGS)
}

function laterLogsIn(doc: Y.Doc, name: string): string[] {
  return Array.from(doc.share.get(LATER_LOGS)?._map.keys() ?? [], (label) => laterLogName(label, name))
}

/** No store's own name has a colon this early. */
function laterLogName(label: string, name: string): string {
  return `generation:${label}:${name}`
}
