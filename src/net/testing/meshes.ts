import { SERVER, type SimulatedHost } from '../../testing/simulated-network.ts'
import { LOADED_LINK_CODE } from '../link-code.ts'
import { Mesh, type MeshOptions } from '../mesh.ts'
import type { Platform } from '../platform.ts'

export const SECRET = new Uint8Array(32)

export interface Member<Host extends Platform = SimulatedHost> {
  readonly host: Host
  readonly mesh: Mesh
  /** The size of each message that has arrived. */
  readonly sizes: number[]
  /** Each change of the path to the first other member. */
  readonly paths: string[]
  /** Sends a message of that size to every other member. */
  send(bytes: number, lane?: number): void
}

/** A mesh that records what happens to it. */
export function joinMesh<Host extends Platform>(
  name: string,
  host: Host,
  options: Partial<MeshOptions> = {},
): Member<Host> {
  const sizes: number[] = []
  const paths: string[] = []
  const mesh: Mesh = new Mesh({
    code: LOADED_LINK_CODE,
    secret: SECRET,
    device: { id: `device-${name}`, name },
    servers: [SERVER],
    platform: host,
    onMessage: (_connection, _channel, _lane, bytes) => sizes.push(bytes.length),
    onChange: () => {
      const path = mesh.connections[0]?.path ?? 'none'
      if (path !== (paths.at(-1) ?? 'none')) paths.push(path)
    },
    ...options,
  })
  const send = (bytes: number, lane = 1): void => {
    for (const { best } of mesh.connections) best?.send(lane, new Uint8Array(bytes))
  }
  return { host, mesh, sizes, paths, send }
}
