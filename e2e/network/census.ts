declare global {
  /** Every one that the page has made. The references are weak, to show which ones the page itself holds. */
  var census: { peerConnections: WeakRef<RTCPeerConnection>[]; sockets: WeakRef<WebSocket>[] }
}

/** Runs in the page, before any connection is made. */
export function installCensus(): void {
  globalThis.census = { peerConnections: [], sockets: [] }
  window.RTCPeerConnection = class extends RTCPeerConnection {
    constructor(configuration?: RTCConfiguration) {
      super(configuration)
      census.peerConnections.push(new WeakRef(this))
    }
  }
  window.WebSocket = class extends WebSocket {
    constructor(url: string) {
      super(url)
      census.sockets.push(new WeakRef(this))
    }
  }
}

/** Runs in the page. The types of the candidates at both ends of every connection in use. */
export async function candidateTypesInUse(): Promise<string[]> {
  const types: string[] = []
  for (const reference of census.peerConnections) {
    const connection = reference.deref()
    if (connection?.connectionState !== 'connected') continue
    const stats: ReadonlyMap<string, Record<string, string>> = await connection.getStats()
    const transport = [...stats.values()].find(({ type }) => type === 'transport')!
    const { localCandidateId, remoteCandidateId } = stats.get(transport.selectedCandidatePairId!)!
    types.push(...[localCandidateId, remoteCandidateId].map((id) => stats.get(id!)!.candidateType!))
  }
  return types
}
