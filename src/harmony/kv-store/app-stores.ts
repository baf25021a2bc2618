import type { InternalGroup } from '../../group/internal.ts'
import { appNameFor } from '../bundle-groups.ts'
import { BusinessError, CODE, failure, invalid } from '../errors.ts'
import { compileSchema, type SchemaRules } from '../query/schema-rules.ts'
import { Backups } from './backups.ts'
import { Catalogue, type SavedOptions } from './catalogue.ts'
import { OpenStore } from './open-store.ts'
import { clear } from './rows.ts'
import { storeHandle } from './store-handle.ts'
import type { StoreOptions } from './store-options.ts'
import type { DeviceKVStore } from './types.ts'

const MAX_OPEN_STORES = 16

interface RefCountedStore {
  readonly store: OpenStore
  readonly handle: DeviceKVStore
  references: number
}

/** Runs tasks of several steps one after another, so that none sees another half done. */
export class TaskQueue {
  #last: Promise<unknown> = Promise.resolve()

  run<Result>(task: () => Result | Promise<Result>): Promise<Result> {
    const outcome = this.#last.then(task)
    this.#last = outcome.catch(() => {})
    return outcome
  }
}

const apps = new WeakMap<InternalGroup, Map<string, AppStores>>()

/** The stores of one bundle in one group, which all its managers share. */
export class AppStores {
  readonly #group: InternalGroup
  readonly #name: string
  readonly #open = new Map<string, RefCountedStore>()
  readonly #queue = new TaskQueue()

  static of(group: InternalGroup, bundleName: string): AppStores {
    const byBundle = apps.get(group) ?? new Map<string, AppStores>()
    const app = byBundle.get(bundleName) ?? new AppStores(group, appNameFor(bundleName))
    apps.set(group, byBundle.set(bundleName, app))
    return app
  }

  private constructor(group: InternalGroup, name: string) {
    this.#group = group
    this.#name = name
  }

  ids(): Promise<string[]> {
    return this.#withCatalogue((catalogue) => catalogue.ids())
  }

  open(storeId: string, options: StoreOptions): Promise<DeviceKVStore> {
    const rules = options.schema && compileSchema(options.schema)
    return this.#withCatalogue(async (catalogue) => {
      const former = catalogue.optionsOf(storeId)
      if (former) checkReopening(former, options)
      else if (!options.createIfMissing)
        throw invalid(`there is no store ${storeId}, and createIfMissing is false`)
      const opened = this.#open.get(storeId) ?? (await this.#openFirst(catalogue, storeId, options, rules))
      opened.references++
      return opened.handle
    })
  }

  close(storeId: string): Promise<void> {
    return this.#queue.run(() => {
      const opened = this.#open.get(storeId)
      if (opened && --opened.references === 0) this.#forceClose(storeId)
    })
  }

  delete(storeId: string): Promise<void> {
    return this.#withCatalogue(async (catalogue) => {
      const saved = catalogue.optionsOf(storeId)
      if (!saved) throw noSuchStore(storeId)
      if (this.#open.get(storeId)?.store.resultSets.anyOpen) {
        throw failure(`The store ${storeId} cannot be deleted while a result set is open`)
      }
      this.#forceClose(storeId)
      await this.#group.eraseShared(this.#sharedName(storeId, saved))
      await clear(await this.#group.openPrivateStore(this.#maskName(storeId)))
      await this.#backupsOf(storeId).deleteAll()
      await catalogue.forget(storeId)
    })
  }

  async #openFirst(
    catalogue: Catalogue,
    storeId: string,
    options: StoreOptions,
    rules: SchemaRules | undefined,
  ): Promise<RefCountedStore> {
    if (this.#open.size === MAX_OPEN_STORES)
      throw failure(`An app may have at most ${MAX_OPEN_STORES} stores open`)
    const [group, former] = [this.#group, catalogue.optionsOf(storeId)]
    const [shared, mask] = await Promise.all([
      group.openShared(this.#sharedName(storeId, options), 'off'),
      group.openPrivateStore(this.#maskName(storeId)),
    ])
    if (!former) await catalogue.record(storeId, options)
    else if (former.securityLevel !== options.securityLevel) {
      // The old copy is erased last, so that a crash on the way loses nothing.
      const lower = await group.openShared(this.#sharedName(storeId, former), 'off')
      shared.replica.meet(lower.replica.generation(), lower.replica.updateSince(new Map()), this)
      await shared.replica.saved()
      if (!lower.replica.saving()) throw failure('The level cannot be raised while storage is failing')
      await catalogue.record(storeId, options)
      await group.eraseShared(lower.name)
    }
    const store = new OpenStore({
      group,
      shared,
      mask,
      options,
      rules,
      backups: this.#backupsOf(storeId),
      queue: this.#queue,
      hasOtherLevel: (deviceId) => catalogue.hasOtherLevel(deviceId, storeId, options.securityLevel),
    })
    const opened = { store, handle: storeHandle(store), references: 0 }
    this.#open.set(storeId, opened)
    return opened
  }

  #forceClose(storeId: string): void {
    this.#open.get(storeId)?.store.close()
    this.#open.delete(storeId)
  }

  #withCatalogue<Result>(task: (catalogue: Catalogue) => Result | Promise<Result>): Promise<Result> {
    return this.#queue.run(async () => task(await Catalogue.open(this.#group, this.#name)))
  }

  /** Includes the type and the security level, so that stores which differ in either never sync. */
  #sharedName(storeId: string, { kvStoreType, securityLevel }: SavedOptions): string {
    return `${this.#name}/${storeId}/${kvStoreType}.${securityLevel}`
  }

  #maskName(storeId: string): string {
    return `${this.#name}/${storeId}/mask`
  }

  #backupsOf(storeId: string): Backups {
    return new Backups(this.#group, `${this.#name}/${storeId}`)
  }
}

export const noSuchStore = (storeId: string): Error =>
  new BusinessError(CODE.notFound, `There is no store ${storeId}`)

function checkReopening(former: SavedOptions, wanted: SavedOptions): void {
  const changed = (what: string): Error =>
    new BusinessError(CODE.optionsChanged, `The store was made with ${what}`)
  if (wanted.kvStoreType !== former.kvStoreType) throw changed('another kvStoreType')
  if (wanted.encrypt !== former.encrypt) throw changed(`encrypt: ${former.encrypt}`)
  if (wanted.securityLevel < former.securityLevel) throw changed('a higher securityLevel')
}
