import { codeOnDemand } from './code.ts'
import { INTERNAL, type InternalGroup } from './internal.ts'
import { openGroupWith } from './open-with.ts'
import { checkOptions, warnOfMistakes } from './options.ts'
import type { Group, GroupOptions } from './types.ts'

/** Joins the devices that hold the same secret. Resolves without waiting for a server or a peer. */
export async function openGroup(options: GroupOptions): Promise<Group> {
  checkOptions(options)
  warnOfMistakes(options)
  // Named one by one, so that internal options and methods never become a promise by accident.
  const { secret, servers, mailbox, iceServers, deviceName, storage, now } = options
  const known = { secret, servers, mailbox, iceServers, deviceName, storage, now }
  const code = codeOnDemand(
    async () => (await import('./peer-code.ts')).PEER_CODE,
    async () => (await import('./mailbox-code.ts')).MAILBOX_CODE,
  )
  const group = await openGroupWith(known, code)
  const publicGroup: Group = {
    deviceId: group.deviceId,
    openStore: (name) => group.openStore(name),
    peers: () => group.peers(),
    members: () => group.members(),
    storeNames: () => group.storeNames(),
    status: () => group.status(),
    subscribe: (listener) => subscribeToChanges(group, listener),
    send: (topic, value, to) => group.send(topic, value, to),
    onMessage: (topic, listener) => group.onMessage(topic, listener),
    remove: (id) => group.remove(id),
    secret: () => group.secret(),
    erase: () => group.erase(),
    close: () => group.close(),
  }
  // Not enumerable, so that logging a group shows only what is public.
  return Object.defineProperty(publicGroup, INTERNAL, { value: group })
}

/** The internal interface also reports changes that programs cannot see. */
function subscribeToChanges(group: InternalGroup, listener: () => void): () => void {
  const read = (): unknown[] => [group.peers(), group.members(), group.storeNames(), group.status()]
  let shown = read()
  return group.subscribe(() => {
    const before = shown
    shown = read()
    if (shown.some((part, at) => part !== before[at])) listener()
  })
}
