import { type Group, memoryStorage, openGroup, type Store } from '../../src/entries/index.ts'

let group: Group
export let store: Store

function held<Kind extends object>(references: readonly WeakRef<Kind>[]): Kind[] {
  return references.flatMap((reference) => reference.deref() ?? [])
}

function openPeerConnections(): RTCPeerConnection[] {
  return held(census.peerConnections).filter(({ signalingState }) => signalingState !== 'closed')
}

function openSockets(): WebSocket[] {
  return held(census.sockets).filter(({ readyState }) => readyState <= WebSocket.OPEN)
}

async function until(description: string, holds: () => boolean): Promise<void> {
  const giveUpAt = Date.now() + 60_000
  while (!holds()) {
    if (Date.now() > giveUpAt) throw new Error(`Gave up waiting for ${description}`)
    await new Promise((resolve) => setTimeout(resolve, 5))
  }
}

const isDirect = (): boolean => group.peers().some(({ path }) => path === 'direct')

/** Resolves once there is a direct link. */
export async function join(secret: string): Promise<void> {
  const servers = [`ws://${location.host}/signal`]
  group = await openGroup({ secret, servers, storage: memoryStorage() })
  store = await group.openStore('notes')
  await until('a direct link', isDirect)
}

export function leave(): Promise<void> {
  return group.close()
}

/** Ends the page's sockets and its direct link beneath the library, and waits for a new direct link. */
export async function reconnect(): Promise<void> {
  for (const socket of openSockets()) socket.close()
  await until('the sockets to close', () =>
    held(census.sockets).every(({ readyState }) => readyState !== WebSocket.CLOSING),
  )
  // The library hands y-webrtc a subclass whose own `close` does nothing.
  for (const connection of openPeerConnections()) RTCPeerConnection.prototype.close.call(connection)
  await until(
    'a new direct link',
    () => isDirect() && openPeerConnections().some(({ connectionState }) => connectionState === 'connected'),
  )
}

export function count() {
  return {
    peers: group.peers().length,
    open: { peerConnections: openPeerConnections().length, sockets: openSockets().length },
    held: { peerConnections: held(census.peerConnections).length, sockets: held(census.sockets).length },
    peerConnectionsMade: census.peerConnections.length,
  }
}
