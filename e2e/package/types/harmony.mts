// Callbacks as ArkTS programs write them, and as release 1 typed them.
import { createSecret, openGroup } from 'tandem-kv'
import { createContext, distributedDeviceManager, distributedKVStore as kv } from 'tandem-kv/harmony'
import type { BusinessError, Want } from 'tandem-kv/harmony'

const bundleName = 'com.example.maze'
const abilities = { GameAbility: (want: Want) => want.parameters?.seat }
const context = createContext({ group: await openGroup({ secret: createSecret() }), bundleName, abilities })
const manager = kv.createKVManager({ bundleName, context })
const devices = distributedDeviceManager.createDeviceManager(bundleName)

context.startAbility({ bundleName, abilityName: 'GameAbility' }, (err: BusinessError) => err?.code)
devices.getAvailableDeviceList(
  (err: BusinessError, list: distributedDeviceManager.DeviceBasicInfo[]) => err ?? list,
)
manager.closeKVStore(bundleName, 'game', (err: BusinessError) => err?.message)
manager.getKVStore(
  'game',
  { securityLevel: kv.SecurityLevel.S1 },
  (failure: BusinessError, store: kv.DeviceKVStore) => {
    if (failure) return
    store.put('A_Score', 1, (err: BusinessError) => err?.code === 15100005)
    store.get(
      'device',
      'A_Score',
      (err: BusinessError, value: boolean | string | number | Uint8Array) => err ?? value,
    )
    store.getEntries('A_', (err: BusinessError, entries: kv.Entry[]) => err ?? entries)
    store.commit((err: BusinessError) => err?.code)
    store.delete('array').catch((err: BusinessError) => err.code)

    store.delete('array', (err: (Error & { code: number | '' }) | undefined) => err?.code)
    store.delete('array', (err?: Error) => err?.message)
    // @ts-expect-error: left to inference, it may be undefined
    store.delete('array', (err) => err.code)
    // @ts-expect-error: it is no string
    void store.delete('array', (err: string) => err)
  },
)
