/** What a page has received on each path, and what it held when the link was cut. */
interface Wiretap {
  readonly bytes: { direct: number; relay: number }
  cut?: { readonly bytes: number; readonly keysHeld: number; readonly path: string }
}

interface Plan {
  readonly path: 'direct' | 'relay'
  /** The link closes, once, when this much has arrived on it. */
  readonly cutAfterBytes: number
}

declare global {
  var wiretap: Wiretap
}

/** Runs in the page, before the group opens. Only code in the page can cut at an exact byte. */
export function installWiretap({ path, cutAfterBytes }: Plan): void {
  globalThis.wiretap = { bytes: { direct: 0, relay: 0 } }

  function tap<Wire extends WebSocket | RTCDataChannel>(wire: Wire, kind: Plan['path']): Wire {
    wire.addEventListener('message', ({ data }) => {
      const bytes = (wiretap.bytes[kind] += data.byteLength ?? data.length)
      if (kind !== path || bytes < cutAfterBytes || wiretap.cut) return
      const keysHeld = underTest.store.entries().length
      wiretap.cut = { bytes, keysHeld, path: underTest.group.peers()[0].path }
      wire.close()
    })
    return wire
  }

  window.WebSocket = class extends WebSocket {
    constructor(url: string) {
      super(url)
      tap(this, 'relay')
    }
  }
  window.RTCPeerConnection = class extends RTCPeerConnection {
    override createDataChannel(label: string, options?: RTCDataChannelInit): RTCDataChannel {
      return tap(super.createDataChannel(label, options), 'direct')
    }
  }
  if (path === 'relay') Reflect.deleteProperty(window, 'RTCPeerConnection')
}
