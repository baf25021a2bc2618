import type { Clock } from '../base/clock.ts'
import { StoreError } from './errors.ts'
import { Replica } from './replica.ts'
import type { StoreStorage } from './storage/storage.ts'

export type Setting = NonNullable<StoreStorage['setting']>

const SETTINGS_STORE = '!settings'

/** The last change of each storage that has no settings of its own. The next one waits for it. */
const changing = new WeakMap<StoreStorage, Promise<unknown>>()

/** A program's own storage may lack `setting`. It then gets a store for them, which is atomic within one page only. */
export function settingOf(storage: StoreStorage, clock: Clock): Setting {
  if (storage.setting) return storage.setting.bind(storage)

  async function inStore(...[key, change]: Parameters<Setting>): ReturnType<Setting> {
    const options = { name: SETTINGS_STORE, deviceId: 'settings', now: Date.now, clock, storage }
    const settings = await Replica.open<Record<string, string>>(options)
    try {
      if (!settings.loaded()) throw new StoreError('STORAGE_FAILED', 'The settings cannot be read')
      const [stored, value] = [settings.get(key), change(settings.get(key))]
      if (value !== stored) await (value === undefined ? settings.delete(key) : settings.put(key, value))
      return value
    } finally {
      await settings.close()
    }
  }

  return (key, change) => {
    const changed = (changing.get(storage) ?? Promise.resolve()).then(() => inStore(key, change))
    changing.set(storage, Promise.allSettled([changed]))
    return changed
  }
}
