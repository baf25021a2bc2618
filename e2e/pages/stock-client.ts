import { WebrtcProvider } from 'y-webrtc'
import { Doc } from 'yjs'

const doc = new Doc()

export const notes = doc.getMap<string>('notes')

/** y-webrtc as its own manual uses it, less the default servers. */
export function join(server: string): WebrtcProvider {
  return new WebrtcProvider('stock room', doc, {
    signaling: [server],
    peerOpts: { config: { iceServers: [] } },
  })
}
