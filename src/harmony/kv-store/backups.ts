import { equalBytes } from '@noble/ciphers/utils.js'
import * as v from 'valibot'
import type { InternalGroup } from '../../group/internal.ts'
import type { Replica } from '../../store/replica.ts'
import { record, text, textList } from '../arguments.ts'
import { asyncMethod } from '../async-method.ts'
import { STATUS } from '../constants.ts'
import { BusinessError, CODE, failure, invalid } from '../errors.ts'
import { compareText } from '../query/comparisons.ts'
import { applySchema } from '../query/schema-values.ts'
import type { OpenStore } from './open-store.ts'
import { fromStored, toStored } from './payload.ts'
import { clear, type Writes } from './rows.ts'
import type { Payload, SingleKVStore, Statuses } from './types.ts'

const MAX_BACKUPS = 5
const RESERVED_NAME = 'autoBackup'

const LIST_KEY = 'list'
/** The oldest first. */
const BackupList = v.array(v.object({ folder: v.string(), name: v.string(), slot: v.number() }))

type BackupRecord = v.InferOutput<typeof BackupList>[number]

interface BackupName {
  readonly folder: string
  readonly name: string
}

/** The snapshots of one store, each in a private store of its own. Calls must not overlap. */
export class Backups {
  readonly #group: InternalGroup
  readonly #storeName: string

  constructor(group: InternalGroup, storeName: string) {
    this.#group = group
    this.#storeName = storeName
  }

  async save(wanted: BackupName, rows: ReadonlyMap<string, Payload>, capacity: number): Promise<void> {
    const listed = await this.#list()
    const former = find(listed, wanted)
    if (!former && listed.length >= capacity) throw failure(`This store may have at most ${capacity} backups`)
    let slot = former?.slot ?? 0
    while (!former && listed.some((other) => other.slot === slot)) slot++
    const replica = await this.#open(slot)
    await replica.transact((transaction) => {
      for (const [key] of replica.entries()) transaction.delete(key)
      for (const [key, payload] of rows) transaction.put(key, toStored(payload))
    })
    await this.#setList([...listed.filter((other) => other !== former), { ...wanted, slot }])
  }

  /** An empty name picks the newest. */
  async load(wanted: BackupName): Promise<Map<string, Payload> | undefined> {
    const listed = await this.#list()
    const found = wanted.name
      ? find(listed, wanted)
      : listed.findLast(({ folder }) => folder === wanted.folder)
    if (!found) return undefined
    const replica = await this.#open(found.slot)
    // A replica whose storage failed opens empty, and restoring that would delete every row.
    if (!replica.saving()) throw failure('The backup cannot be read, because storage is failing')
    const rows = new Map<string, Payload>()
    for (const [key, stored] of replica.entries()) {
      const payload = fromStored(stored)
      if (payload === undefined) throw damaged()
      rows.set(key, payload)
    }
    return rows
  }

  /** Returns whether the backup existed. */
  async delete(wanted: BackupName): Promise<boolean> {
    const listed = await this.#list()
    const found = find(listed, wanted)
    if (!found) return false
    await this.#setList(listed.filter((other) => other !== found))
    await clear(await this.#open(found.slot))
    return true
  }

  async deleteAll(): Promise<void> {
    for (const backup of await this.#list()) await this.delete(backup)
  }

  async #list(): Promise<BackupRecord[]> {
    const parsed = v.safeParse(BackupList, (await this.#open('list')).get(LIST_KEY) ?? [])
    if (!parsed.success) throw damaged()
    return parsed.output
  }

  async #setList(listed: BackupRecord[]): Promise<void> {
    await (await this.#open('list')).put(LIST_KEY, listed)
  }

  #open(part: number | 'list'): Promise<Replica> {
    return this.#group.openPrivateStore(`${this.#storeName}/backup/${part}`)
  }
}

function find(listed: readonly BackupRecord[], wanted: BackupName): BackupRecord | undefined {
  return listed.find(({ folder, name }) => folder === wanted.folder && name === wanted.name)
}

const damaged = (): Error => new BusinessError(CODE.damaged, 'The backups of this store are damaged')

type BackupMethods = Pick<
  SingleKVStore,
  'backup' | 'restore' | 'deleteBackup' | 'backupEx' | 'restoreEx' | 'deleteBackupEx'
>

/** HarmonyOS's backup methods, over `Backups`. */
export function backupMethods(store: OpenStore): BackupMethods {
  const { rows, rules, backups, queue, options } = store
  /** On a device store, peers' rows are not ours to restore. */
  const ownPrefix = rows.storedKey('')
  const capacity = options.backup ? MAX_BACKUPS - 1 : MAX_BACKUPS
  /** Backups outlast the handle, so deleting one needs no open store. */
  const queued =
    <Result>(work: () => Promise<Result>) =>
    () =>
      queue.run(work)

  function backup(wanted: BackupName): () => Promise<void> {
    if (wanted.name === '' || wanted.name === RESERVED_NAME) {
      throw invalid(`a backup's name must be neither empty nor ${RESERVED_NAME}`)
    }
    return store.whileOpen(() => {
      const own = Array.from(
        rows.snapshot(ownPrefix),
        ([key, payload]) => [key.slice(ownPrefix.length), payload] as const,
      )
      return queue.run(() => backups.save(wanted, new Map(own), capacity))
    })
  }

  const restore = (wanted: BackupName) =>
    store.whileOpen(
      queued(async () => {
        const saved = await backups.load(wanted)
        store.checkOpen()
        if (!saved) throw noSuchBackup(wanted)
        if (store.transaction) throw failure('A backup cannot be restored during a transaction')
        const present = rows.snapshot(ownPrefix)
        const writes: Writes = new Map(Array.from(present.keys(), (storedKey) => [storedKey, undefined]))
        for (const [key, payload] of saved) {
          const storedKey = rows.storedKey(key)
          if (samePayload(payload, present.get(storedKey))) writes.delete(storedKey)
          else writes.set(storedKey, rules ? applySchema(payload, rules) : payload)
        }
        await rows.write(writes)
      }),
    )

  return {
    backup: asyncMethod((name) => backup(withoutFolder(name))),
    restore: asyncMethod((name) => restore(withoutFolder(name))),
    deleteBackup: asyncMethod((argument) => {
      const names = [...new Set(textList(argument, 'the names'))].sort(compareText)
      return queued(async () => {
        const statuses: Statuses = []
        for (const name of names) {
          statuses.push([
            name,
            (await backups.delete(withoutFolder(name))) ? STATUS.success : STATUS.notFound,
          ])
        }
        return statuses
      })
    }),
    backupEx: exMethod(backup),
    restoreEx: exMethod(restore),
    deleteBackupEx: exMethod((wanted) =>
      queued(async () => {
        if (!(await backups.delete(wanted))) throw noSuchBackup(wanted)
      }),
    ),
  }
}

const withoutFolder = (name: unknown): BackupName => ({ folder: '', name: text(name, "a backup's name") })

const noSuchBackup = ({ name }: BackupName): Error => invalid(`there is no backup named "${name}"`)

function samePayload(a: Payload, b: Payload | undefined): boolean {
  return a instanceof Uint8Array && b instanceof Uint8Array ? equalBytes(a, b) : Object.is(a, b)
}

/** The methods of API 24 take `{ fileName, filePath }`, and have a code of their own in place of 401. */
function exMethod(prepare: (wanted: BackupName) => () => Promise<void>): SingleKVStore['backupEx'] {
  function recode(error: unknown): never {
    if (!(error instanceof BusinessError && error.code === CODE.invalid)) throw error
    throw new BusinessError(CODE.invalidEx, error.message)
  }
  return asyncMethod((config) => {
    try {
      const { fileName, filePath } = record(config, 'the backup config')
      const name = text(fileName, 'fileName')
      if (name.includes('/')) throw invalid('fileName must not contain /')
      const work = prepare({ folder: text(filePath ?? '', 'filePath'), name })
      return () => work().catch(recode)
    } catch (error) {
      return recode(error)
    }
  })
}
