/** The namespace `distributedKVStore`: whatever this file exports is public. */
import { internalOf } from '../../group/internal.ts'
import { warnOnce } from '../../group/options.ts'
import { appId, listener, oneOf, optionalListener, record } from '../arguments.ts'
import { asyncMethod } from '../async-method.ts'
import { localGroupFor, registerGroup } from '../bundle-groups.ts'
import { invalid } from '../errors.ts'
import { AppStores, noSuchStore } from './app-stores.ts'
import { readOptions, readStoreId } from './store-options.ts'
import type { KVManager, KVManagerConfig } from './types.ts'

export { Constants, KVStoreType, SecurityLevel, SubscribeType, SyncMode, ValueType } from '../constants.ts'
export { Query } from '../query/query.ts'
export { FieldNode, Schema } from '../query/schema.ts'
export type {
  BackupConfig,
  ChangeNotification,
  DeviceKVStore,
  Entry,
  KVManager,
  KVManagerConfig,
  KVStoreResultSet,
  Options,
  SingleKVStore,
  Value,
} from './types.ts'

const EVENTS = ['distributedDataServiceDie']

/** Syncs through `context.group`. With any other context, the stores stay on this device. */
export function createKVManager(config: KVManagerConfig): KVManager {
  const bundleName = appId(record(config, 'the config').bundleName, 'bundleName')
  const context = record(config.context, 'context')
  const group = internalOf(context.group)
  if (context.group instanceof Promise) throw invalid('context.group is a promise; await openGroup first')
  if (!group && internalOf(context))
    warnOnce('Tandem syncs nothing with `context: group`. Write `context: { group }`.')
  if (group) registerGroup(bundleName, group)
  const app = async (): Promise<AppStores> =>
    AppStores.of(group ?? (await localGroupFor(bundleName)), bundleName)
  /** As in HarmonyOS's sandbox, other apps seem to have no stores. */
  const isOurs = (id: unknown): boolean => appId(id, 'appId') === bundleName

  return {
    getKVStore: asyncMethod((storeId, options) => {
      const [id, checked] = [readStoreId(storeId), readOptions(options)]
      // It covers `rekey` too, which succeeds only on a store that was opened with `encrypt`.
      if (checked.encrypt)
        warnOnce(
          'Tandem accepts `encrypt: true` and `rekey()`, but nothing is encrypted at rest. Only links are.',
        )
      return async () => (await app()).open(id, checked)
    }) as KVManager['getKVStore'],

    closeKVStore: asyncMethod((owner, storeId) => {
      const [ours, id] = [isOurs(owner), readStoreId(storeId)]
      return async () => (ours ? (await app()).close(id) : undefined)
    }),

    deleteKVStore: asyncMethod((owner, storeId) => {
      const [ours, id] = [isOurs(owner), readStoreId(storeId)]
      return async () => (ours ? (await app()).delete(id) : Promise.reject(noSuchStore(id)))
    }),

    getAllKVStoreId: asyncMethod((owner) => {
      const ours = isOurs(owner)
      return async () => (ours ? (await app()).ids() : [])
    }),

    // There is no service that could die, so these only check their arguments.
    on(event, added) {
      oneOf(event, EVENTS, 'the event')
      listener(added)
    },

    off(event, removed) {
      oneOf(event, EVENTS, 'the event')
      optionalListener(removed)
    },
  }
}
