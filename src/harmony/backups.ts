import * as v from 'valibot'
import type { InternalGroup } from '../group/internal.ts'
import type { Replica } from '../store/replica.ts'
import { BusinessError, CODE, failure } from './errors.ts'
import { fromStored, toStored } from './payload.ts'
import { clear } from './rows.ts'
import type { Payload } from './types.ts'

export const MAX_BACKUPS = 5

const LIST_KEY = 'list'
/** The oldest first. */
const BackupList = v.array(v.object({ folder: v.string(), name: v.string(), slot: v.number() }))

type Listed = v.InferOutput<typeof BackupList>[number]

export interface BackupName {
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

  /** Whether it existed. */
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

  async #list(): Promise<Listed[]> {
    const parsed = v.safeParse(BackupList, (await this.#open('list')).get(LIST_KEY) ?? [])
    if (!parsed.success) throw damaged()
    return parsed.output
  }

  async #setList(listed: Listed[]): Promise<void> {
    await (await this.#open('list')).put(LIST_KEY, listed)
  }

  #open(part: number | 'list'): Promise<Replica> {
    return this.#group.openPrivateStore(`${this.#storeName}/backup/${part}`)
  }
}

function find(listed: readonly Listed[], wanted: BackupName): Listed | undefined {
  return listed.find(({ folder, name }) => folder === wanted.folder && name === wanted.name)
}

const damaged = (): Error => new BusinessError(CODE.damaged, 'The backups of this store are damaged')
