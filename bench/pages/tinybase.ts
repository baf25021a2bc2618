import { createMergeableStore, type MergeableStore } from 'tinybase'
import { createIndexedDbPersister } from 'tinybase/persisters/persister-indexed-db'
import { createCustomSynchronizer, type Message } from 'tinybase/synchronizers'
import type { OpenContender } from './contender.ts'
import { dialChannel } from './raw.ts'

const REQUEST_TIMEOUT_SECONDS = 5

/** TinyBase has no WebRTC of its own, so its synchronizer gets the raw channel. */
function syncOver(channel: RTCDataChannel, store: MergeableStore): void {
  const synchronizer = createCustomSynchronizer(
    store,
    (_to, ...message) => channel.send(JSON.stringify(message)),
    (receive) =>
      channel.addEventListener('message', ({ data }: MessageEvent<string>) =>
        receive('peer', ...(JSON.parse(data) as [string | null, Message, unknown])),
      ),
    () => channel.close(),
    REQUEST_TIMEOUT_SECONDS,
  )
  void synchronizer.startSync()
}

export const openTinybase: OpenContender = async ({ secret, server }) => {
  const store = createMergeableStore()
  const channel = server ? dialChannel(server, secret) : null
  channel?.addEventListener('open', () => syncOver(channel, store))
  const persister = createIndexedDbPersister(store, secret)
  await persister.load()
  await persister.startAutoSave()
  let onRemote: (() => void) | undefined
  let writing = false
  // It drops writes that are made from within a listener.
  store.addValuesListener(() => writing || queueMicrotask(() => onRemote?.()))
  return {
    write(entries) {
      writing = true
      store.setPartialValues(entries)
      writing = false
    },
    read: (key) => store.getValue(key),
    onRemote: (listener) => (onRemote = listener),
    isDirect: () => channel?.readyState === 'open',
    stored: () => persister.save(),
  }
}
