import { openGroup, type Group, type GroupOptions, type Store } from '../../src/entries/index.ts'

export { createSecret, openGroup } from '../../src/entries/index.ts'
export { inviteOffline, joinOffline } from '../../src/entries/pairing.ts'

export let group: Group
export let store: Store

const connections: RTCPeerConnection[] = []

window.RTCPeerConnection = class extends RTCPeerConnection {
  constructor(configuration?: RTCConfiguration) {
    super(configuration)
    connections.push(this)
  }
}

export function openConnections(): number {
  return connections.filter(({ signalingState }) => signalingState !== 'closed').length
}

export async function open(options: GroupOptions): Promise<void> {
  group = await openGroup(options)
  store = await group.openStore('notes')
}

/** Resolves to "done", or to the code of the error. */
export async function outcomeOf(action: () => unknown): Promise<string> {
  try {
    await action()
    return 'done'
  } catch (error) {
    return (error as { code: string }).code
  }
}
