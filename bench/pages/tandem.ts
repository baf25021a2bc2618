import { openGroup } from '../../src/entries/index.ts'
import type { OpenContender } from './contender.ts'

export const openTandem: OpenContender = async ({ secret, server }) => {
  const group = await openGroup({ secret, servers: server ? [server] : [] })
  const store = await group.openStore('bench')
  let onRemote: (() => void) | undefined
  let lastWrite = Promise.resolve()
  store.subscribe(({ local }) => local || onRemote?.())
  return {
    write(entries) {
      lastWrite = store.transact((transaction) => {
        for (const [key, value] of Object.entries(entries)) transaction.put(key, value)
      })
    },
    read: (key) => store.get(key),
    onRemote: (listener) => (onRemote = listener),
    isDirect: () => group.peers()[0]?.path === 'direct',
    stored: () => lastWrite,
  }
}
