import type { Entries, OpenContender } from './contender.ts'

interface Signal {
  readonly from: string
  readonly description?: RTCSessionDescriptionInit | null
  readonly candidate?: RTCIceCandidateInit
}

/** The least signalling that opens a data channel: whoever hears a newcomer makes the offer. */
export function dialChannel(server: string, topic: string): RTCDataChannel {
  const connection = new RTCPeerConnection({ iceServers: [] })
  const socket = new WebSocket(server)
  const from = String(Math.random())
  const publish = (signal: Omit<Signal, 'from'>): void =>
    socket.send(JSON.stringify({ type: 'publish', topic, data: { ...signal, from } }))

  async function obey({ description, candidate }: Signal): Promise<void> {
    if (candidate) return connection.addIceCandidate(candidate)
    if (description) await connection.setRemoteDescription(description)
    if (description?.type === 'answer') return
    await connection.setLocalDescription()
    publish({ description: connection.localDescription })
  }

  socket.addEventListener('open', () => {
    socket.send(JSON.stringify({ type: 'subscribe', topics: [topic] }))
    publish({})
  })
  socket.addEventListener('message', (message: MessageEvent<string>) => {
    const { data } = JSON.parse(message.data) as { data?: Signal }
    if (data && data.from !== from) void obey(data)
  })
  connection.addEventListener('icecandidate', ({ candidate }) => {
    if (candidate) publish({ candidate: candidate.toJSON() })
  })
  return connection.createDataChannel('bench', { negotiated: true, id: 0 })
}

/** The floor: each write as JSON on a data channel, with no storage and no merging. */
export const openRaw: OpenContender = async ({ secret, server }) => {
  if (!server) throw new Error('A channel keeps nothing, so it cannot be opened alone')
  const channel = dialChannel(server, secret)
  const values: Record<string, unknown> = {}
  let onRemote: (() => void) | undefined
  channel.addEventListener('open', () => channel.send(JSON.stringify(values)))
  channel.addEventListener('message', ({ data }: MessageEvent<string>) => {
    Object.assign(values, JSON.parse(data) as Entries)
    onRemote?.()
  })
  return {
    write(entries) {
      Object.assign(values, entries)
      if (channel.readyState === 'open') channel.send(JSON.stringify(entries))
    },
    read: (key) => values[key],
    onRemote: (listener) => (onRemote = listener),
    isDirect: () => channel.readyState === 'open',
    stored: () => Promise.resolve(),
  }
}
