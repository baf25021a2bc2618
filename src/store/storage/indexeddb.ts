import { Alarm, type Clock } from '../../base/clock.ts'
import { StoreError } from '../errors.ts'
import { HangWatch, OPEN_TIMEOUT_MS } from './hang-watch.ts'
import { openIndexedDbLog } from './indexeddb-log.ts'
import { resultOf, updateValue } from './indexeddb-requests.ts'
import { randomDeviceId, type StoreStorage } from './storage.ts'

const DEVICE_ID = { database: 'tandem-device', table: 'device', key: 'id' }
const STORE_DATABASE_PREFIX = 'tandem-store:'
/** A tab that runs lets go of a database as soon as it is asked to. A frozen one does not. */
const BLOCKED_MS = 10_000

/** If it gives up, the browser still deletes the database once the other tab wakes or closes. */
function deleteDatabase(name: string, clock: Clock): Promise<void> {
  const [request, patience] = [indexedDB.deleteDatabase(name), new Alarm(clock)]
  return new Promise<void>((resolve, reject) => {
    const giveUp = (): void =>
      reject(new StoreError('STORAGE_FAILED', 'Another tab holds the store open. Close it.'))
    request.addEventListener('blocked', () => patience.set(BLOCKED_MS, giveUp))
    resultOf(request).then(() => resolve(), reject)
  }).finally(() => patience.clear())
}

/** One database for each store. If IndexedDB fails or hangs, the device goes by a passing id. */
export function indexedDbStorage(clock: Clock): StoreStorage {
  let deviceId: Promise<string> | undefined
  let hungUntil = 0

  function findDeviceId(): Promise<string> {
    const candidate = randomDeviceId()
    return new Promise((resolve) => {
      const watched = new HangWatch(clock).watch(() => {
        // Stores are opened next. Were each to wait out a time-out of its own, the start would take seconds.
        hungUntil = clock.now() + OPEN_TIMEOUT_MS
        resolve(candidate)
      })
      void updateValue(
        DEVICE_ID,
        (stored) => (typeof stored === 'string' ? stored : candidate),
        watched.answered,
      )
        .catch(() => candidate)
        .then((id) => {
          watched.stop()
          hungUntil = 0
          resolve(id)
        })
    })
  }

  return {
    deviceId: () => (deviceId ??= findDeviceId()),
    names: async () =>
      (await indexedDB.databases()).flatMap(({ name }) =>
        name?.startsWith(STORE_DATABASE_PREFIX) ? [name.slice(STORE_DATABASE_PREFIX.length)] : [],
      ),
    setting: (key, change) =>
      updateValue({ ...DEVICE_ID, key: `setting:${key}` }, (stored) =>
        change(typeof stored === 'string' ? stored : undefined),
      ),
    erase: (name) => deleteDatabase(STORE_DATABASE_PREFIX + name, clock),
    open: (name, onAnswer) =>
      clock.now() < hungUntil
        ? Promise.reject(new StoreError('STORAGE_FAILED', 'IndexedDB does not answer'))
        : openIndexedDbLog(STORE_DATABASE_PREFIX + name, clock, onAnswer),
  }
}
