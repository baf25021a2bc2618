import { IndexeddbPersistence } from 'y-indexeddb'
import { WebrtcProvider } from 'y-webrtc'
import { Doc } from 'yjs'
import type { OpenContender } from './contender.ts'

/** A plain `Y.Map` on y-webrtc and y-indexeddb as their manuals use them, less the default servers. */
export const openStock: OpenContender = async ({ secret, server }) => {
  const doc = new Doc()
  const map = doc.getMap('bench')
  const persistence = new IndexeddbPersistence(secret, doc)
  const provider =
    server &&
    new WebrtcProvider(secret, doc, { signaling: [server], peerOpts: { config: { iceServers: [] } } })
  let onRemote: (() => void) | undefined
  map.observe(({ transaction }) => transaction.local || onRemote?.())
  await persistence.whenSynced
  return {
    write(entries) {
      doc.transact(() => {
        for (const [key, value] of Object.entries(entries)) map.set(key, value)
      })
    },
    read: (key) => map.get(key),
    onRemote: (listener) => (onRemote = listener),
    isDirect() {
      const room = provider ? provider.room : null
      return room?.bcConns.size === 0 && [...room.webrtcConns.values()].some(({ connected }) => connected)
    },
    // It has no way to say, but a read queues behind the writes.
    stored: () =>
      new Promise((resolve) => {
        persistence.db
          ?.transaction('updates')
          .objectStore('updates')
          .get(0)
          .addEventListener('success', resolve)
      }),
  }
}
