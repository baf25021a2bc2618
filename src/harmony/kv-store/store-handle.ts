import { flag, integer, listener, noArguments, oneOf, optionalListener, textList } from '../arguments.ts'
import { asyncMethod } from '../async-method.ts'
import { SubscribeType, SYNC_DELAY_MS, SyncMode } from '../constants.ts'
import { BusinessError, CODE, invalid } from '../errors.ts'
import { Query } from '../query/query.ts'
import { backupMethods } from './backups.ts'
import type { OpenStore } from './open-store.ts'
import { readMethods } from './read-methods.ts'
import type { DeviceKVStore } from './types.ts'
import { writeMethods } from './write-methods.ts'

const EVENTS = ['dataChange', 'syncComplete'] as const

/** The object that programs get. A single store has the same methods, but they take no device id. */
export function storeHandle(store: OpenStore): DeviceKVStore {
  return {
    ...readMethods(store),
    ...writeMethods(store),
    ...backupMethods(store),

    enableSync: asyncMethod((argument) => {
      const enabled = flag(argument, 'enabled')
      return store.whileOpen(() => store.sync.enable(enabled))
    }),

    // HarmonyOS does not say how labels match, so they are only checked.
    setSyncRange: asyncMethod((localLabels, remoteSupportLabels) => {
      textList(localLabels, 'localLabels')
      textList(remoteSupportLabels, 'remoteSupportLabels')
      return () => store.checkOpen()
    }),

    // HarmonyOS applies the delay only to apps in the background, so it too is only checked.
    setSyncParam: asyncMethod((argument) => {
      const delayMs = integer(argument, 'the delay')
      return store.whileOpen(() => {
        if (delayMs !== 0 && (delayMs < SYNC_DELAY_MS.least || delayMs > SYNC_DELAY_MS.most)) {
          throw invalid(`the delay must be 0, or from ${SYNC_DELAY_MS.least} to ${SYNC_DELAY_MS.most} ms`)
        }
      })
    }),

    getSecurityLevel: asyncMethod((...args) =>
      store.whileOpen(() => {
        noArguments(args)
        return store.options.securityLevel
      }),
    ),

    rekey: asyncMethod((...args) =>
      store.whileOpen(() => {
        noArguments(args)
        if (!store.options.encrypt) throw new BusinessError(CODE.rekeyFailed, 'The store is not encrypted')
      }),
    ),

    sync(deviceIds: unknown, mode: unknown, delayMs: unknown) {
      const ids = textList(deviceIds, 'deviceIds')
      if (mode instanceof Query) {
        throw new BusinessError(CODE.unsupported, 'A store syncs whole, so sync cannot take a query')
      }
      const checkedMode = oneOf(mode, Object.values(SyncMode), 'the mode')
      const checkedDelayMs = integer(delayMs ?? 0, 'the delay')
      store.checkOpen()
      store.sync.start(ids, checkedMode, checkedDelayMs)
    },

    on(event: unknown, ...args: unknown[]) {
      if (oneOf(event, EVENTS, 'the event') === 'syncComplete')
        return store.sync.completions.add(listener(args[0]))
      const type = oneOf(args[0], Object.values(SubscribeType), 'the type')
      const added = listener(args[1])
      store.checkOpen()
      store.changes.on(type, added)
    },

    off(event: unknown, argument?: unknown) {
      const removed = optionalListener(argument)
      if (oneOf(event, EVENTS, 'the event') === 'syncComplete') return store.sync.completions.remove(removed)
      store.checkOpen()
      store.changes.off(removed)
    },
  }
}
