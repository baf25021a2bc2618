import type { Peer } from '../../group/types.ts'

/** A partner is `online` on their home screen, and `waiting` on the pairing screen or in the match. */
export type Presence = 'offline' | 'online' | 'waiting'

/** The home screen joins a group under an id of its own, so that it never counts as the player. */
export function lookoutId(deviceId: string): string {
  return `home-${deviceId}`.slice(0, 64)
}

export function presenceOf(partnerId: string, peers: readonly Peer[]): Presence {
  const reachable = (wanted: string): boolean =>
    peers.some(({ id, path }) => id === wanted && path !== 'none')
  if (reachable(partnerId)) return 'waiting'
  return reachable(lookoutId(partnerId)) ? 'online' : 'offline'
}
