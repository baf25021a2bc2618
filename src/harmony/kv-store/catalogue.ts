import * as v from 'valibot'
import type { InternalGroup } from '../../group/internal.ts'
import type { Replica } from '../../store/replica.ts'
import { KVStoreType, SecurityLevel } from '../constants.ts'
import { BusinessError, CODE } from '../errors.ts'

const SavedOptions = v.object({
  kvStoreType: v.picklist(Object.values(KVStoreType)),
  securityLevel: v.picklist(Object.values(SecurityLevel)),
  encrypt: v.boolean(),
})

/** The options that a store keeps from one open to the next. */
export type SavedOptions = v.InferOutput<typeof SavedOptions>

/** Which stores an app has on this device, and the security level of each store on every device. */
export class Catalogue {
  readonly #deviceId: string
  readonly #stores: Replica
  /** Always synced. It lets `syncComplete` tell a store of another level from a missing one. */
  readonly #levels: Replica

  static async open(group: InternalGroup, appName: string): Promise<Catalogue> {
    const [stores, levels] = await Promise.all([group.openPrivateStore(appName), group.openShared(appName)])
    return new Catalogue(group.deviceId, stores, levels.replica)
  }

  private constructor(deviceId: string, stores: Replica, levels: Replica) {
    this.#deviceId = deviceId
    this.#stores = stores
    this.#levels = levels
  }

  ids(): string[] {
    return this.#stores.entries().map(([storeId]) => storeId)
  }

  optionsOf(storeId: string): SavedOptions | undefined {
    const parsed = v.safeParse(v.optional(SavedOptions), this.#stores.get(storeId))
    if (!parsed.success)
      throw new BusinessError(CODE.damaged, `The record of the store ${storeId} is damaged`)
    return parsed.output
  }

  hasOtherLevel(deviceId: string, storeId: string, ours: SecurityLevel): boolean {
    return (this.#levels.get(`${deviceId}/${storeId}`) ?? ours) !== ours
  }

  async record(storeId: string, { kvStoreType, securityLevel, encrypt }: SavedOptions): Promise<void> {
    await Promise.all([
      this.#stores.put(storeId, { kvStoreType, securityLevel, encrypt }),
      this.#levels.put(`${this.#deviceId}/${storeId}`, securityLevel),
    ])
  }

  async forget(storeId: string): Promise<void> {
    await Promise.all([this.#stores.delete(storeId), this.#levels.delete(`${this.#deviceId}/${storeId}`)])
  }
}
