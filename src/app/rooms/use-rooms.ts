import { useEffect, useSyncExternalStore } from 'react'
import { Listeners } from '../../base/listeners.ts'
import { records } from '../profile/profile-store.ts'
import type { Hub, RoomState } from './hub.ts'
import type { Invite } from './invites.ts'
import type { OpenRoom, RoomView } from './open-room.ts'
import type { Room } from './room.ts'

/** Hears when a room was left but storage failed to erase it. */
export const eraseFailures = new Listeners()

const changes = new Listeners()
let hub: Hub | undefined
let views: ReadonlyMap<string, RoomView> = new Map()
let loading: Promise<Hub> | undefined

export function loadHub(): Promise<Hub> {
  loading ??= import('./background.ts').then((loaded) => {
    hub = loaded.hub
    const follow = (): void => {
      views = loaded.hub.views()
      changes.emit()
    }
    hub.subscribe(follow)
    follow()
    return hub
  })
  return loading
}

/** With strangers' rooms and those that are being left. */
export function useRooms(): readonly Room[] {
  return useSyncExternalStore(records.rooms.subscribe, records.rooms.all)
}

export function useInvites(): readonly Invite[] {
  return useSyncExternalStore(records.invites.subscribe, records.invites.all)
}

/** Syncs the rooms, once there is one. */
export function useBackground(): void {
  const rooms = useRooms()
  const [hasAny, hasOwn] = [rooms.length > 0, rooms.some(({ stranger }) => !stranger)]
  useEffect(() => {
    if (hasAny) loadHub().catch((cause: unknown) => console.warn('Tandem cannot sync its rooms.', cause))
  }, [hasAny])
  useEffect(() => {
    // Plain http has no such request.
    if (hasOwn) navigator.storage?.persist().catch(() => {})
  }, [hasOwn])
}

function useRoomState(id: string): RoomState {
  return useSyncExternalStore(changes.add, () => hub?.stateOf(id) ?? 'opening')
}

/** Of the rooms that are open, by their ids. */
export function useViews(): ReadonlyMap<string, RoomView> {
  return useSyncExternalStore(changes.add, () => views)
}

export function useRoomView(open: OpenRoom): RoomView {
  return useSyncExternalStore(open.subscribe, open.view)
}

/** Tells the room's people that we are waiting for them, and those of other rooms that we are busy. */
export function useVisit(id: string | undefined): void {
  useEffect(() => {
    if (id === undefined) return undefined
    // Every screen that visits has the hub's code already, or fails with it.
    const visiting = loadHub().then((loaded) => loaded.visit(id))
    return () => void visiting.then((end) => end())
  }, [id])
}

/** For a screen that shows the room itself, which counts as using it. */
export function useEnteredRoom(id: string): RoomState {
  const state = useRoomState(id)
  useVisit(id)
  useEffect(() => records.rooms.update(id, (room) => ({ ...room, usedAt: Date.now() })), [id])
  return state
}

/** Everything shared is erased from this device. The others keep theirs. */
export function leaveRoom(id: string): void {
  records.rooms.update(id, (room) => ({ ...room, leaving: true }))
}
