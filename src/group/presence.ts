import { connectionTo, type Connection } from '../net/connection.ts'
import type { Peer } from './types.ts'

/** Returns `known` itself if nothing about the peers has changed. */
export function listPeers(
  known: readonly Peer[],
  connections: readonly Connection[],
  ownId: string,
): readonly Peer[] {
  const names = new Map(
    [...known, ...connections.map(({ greeting }) => greeting)].map(({ id, name }) => [id, name]),
  )
  names.delete(ownId)
  const peers = [...names].map(([id, name]): Peer => {
    const connection = connectionTo(id, connections)
    return Object.freeze({
      id,
      name,
      path: connection?.path ?? 'none',
      rttMs: connection?.timing?.rttMs ?? null,
    })
  })
  const unchanged = peers.every(({ name, path, rttMs }, index) => {
    const before = known[index]
    return before?.name === name && before.path === path && before.rttMs === rttMs
  })
  return unchanged ? known : Object.freeze(peers)
}
