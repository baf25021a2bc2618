/**
 * A room's store of people. The group knows only devices.
 *
 * | Key               | Value                                                           |
 * |-------------------|-----------------------------------------------------------------|
 * | `device/<id>`     | Whose it is, and whether it has left or been removed            |
 * | `name/<person>`   | The name that they chose                                        |
 * | `screen/<device>` | Whether it is a big screen                                      |
 *
 * A device writes its own entry. What it knows of the others it writes as defaults, which lose to theirs.
 */
import * as v from 'valibot'
import type { Store } from '../../group/types.ts'
import { DeviceId } from '../../net/greeting.ts'
import { tidyName } from '../profile/profile.ts'
import { ignoreStorageFailure } from '../session/shared-stores.ts'
import type { Room, StoredPerson } from './room.ts'

export const PEOPLE_STORE = 'people'
/** Far more than come and go in a room's life. The rest would not fit the home screen's copy. */
const MAX_ENTRIES = 256

const Device = v.object({ person: DeviceId, left: v.boolean() })

export function readPeople(store: Store): StoredPerson[] {
  const people = new Map<string, StoredPerson>()
  for (const [key, entry] of store.entries('device/').slice(0, MAX_ENTRIES)) {
    const device = key.slice('device/'.length)
    if (!v.is(Device, entry) || !v.is(DeviceId, device)) continue
    const name = store.get(`name/${entry.person}`)
    const person: StoredPerson = people.get(entry.person) ?? {
      id: entry.person,
      name: typeof name === 'string' ? tidyName(name) : '',
      devices: [],
    }
    if (!entry.left) person.devices.push(device)
    if (store.get(`screen/${device}`) === true) person.screens = [...(person.screens ?? []), device]
    people.set(person.id, person)
  }
  return [...people.values()]
}

export function seedPeople(store: Store, { people }: Room): void {
  const seeds = people.flatMap(({ id, name, devices, screens = [] }) => [
    ...screens.map((device) => [`screen/${device}`, true] as const),
    ...(name ? [[`name/${id}`, name] as const] : []),
    ...(devices.length > 0 ? devices : [id]).map(
      (device) => [`device/${device}`, { person: id, left: devices.length === 0 }] as const,
    ),
  ])
  for (const [key, value] of seeds)
    if (store.get(key) === undefined) void ignoreStorageFailure(store.putDefault(key, value))
}

/** Writes only if the store says otherwise, or knows it only from a default. */
export function writeDevice(
  store: Store,
  device: string,
  entry: v.InferOutput<typeof Device>,
): Promise<void> {
  const [key, known] = [`device/${device}`, store.get(`device/${device}`)]
  const isKnown = v.is(Device, known) && known.person === entry.person && known.left === entry.left
  return isKnown && store.describe(key)?.time
    ? Promise.resolve()
    : ignoreStorageFailure(store.put(key, entry))
}

export function writeScreen(store: Store, device: string, isScreen: boolean): void {
  void ignoreStorageFailure(store.put(`screen/${device}`, isScreen))
}

export function writeName(store: Store, person: string, name: string): void {
  void ignoreStorageFailure(store.put(`name/${person}`, name))
}
