import type { Connection } from './connection.ts'

/**
 * The connection that stands for a device. After a reload the old one looks alive for another second,
 * so the newest within reach is taken.
 */
export function connectionTo(deviceId: string, connections: readonly Connection[]): Connection | undefined {
  return connections.findLast(({ greeting, best }) => greeting.id === deviceId && best !== null)
}
