import { systemClock } from '../../src/base/clock.ts'
import { LINK_SUITE, Probe } from '../../src/net/testing/link-suite.ts'
import { createChannel, WebrtcLink } from '../../src/net/webrtc/webrtc-link.ts'
import { enterRoom } from '../../src/net/webrtc/webrtc-room.ts'

function end(connection: RTCPeerConnection): Promise<Probe> {
  const channel = createChannel(connection, 0)
  return new Promise((resolve) => {
    channel.onopen = () =>
      resolve(new Probe(new WebrtcLink(connection, channel, systemClock, () => connection.close())))
  })
}

export async function run(name: string): Promise<void> {
  const [near, far] = [new RTCPeerConnection(), new RTCPeerConnection()]
  const probes = Promise.all([end(near), end(far)])
  near.onicecandidate = ({ candidate }) => void (candidate && far.addIceCandidate(candidate))
  far.onicecandidate = ({ candidate }) => void (candidate && near.addIceCandidate(candidate))
  await near.setLocalDescription()
  await far.setRemoteDescription(near.localDescription!)
  await far.setLocalDescription()
  await near.setRemoteDescription(far.localDescription!)
  await LINK_SUITE[name]!(...(await probes))
}

/** Resolves once the server passes on what is said in the room. `linked` resolves when a link has formed there. */
export function enter(server: string, room: string): Promise<{ linked: Promise<void> }> {
  return new Promise((resolve) => {
    const linked = new Promise<void>((formed) =>
      enterRoom(
        { server, room, onLink: () => formed(), onWaiting: () => resolve({ linked }) },
        [],
        systemClock,
      ),
    )
  })
}

/** Resolves once the server has passed the last of them on. */
export async function publish(server: string, topic: string, signals: unknown[]): Promise<void> {
  const socket = new WebSocket(server)
  await new Promise((resolve) => socket.addEventListener('open', resolve))
  for (const data of signals) socket.send(JSON.stringify({ type: 'publish', topic, data }))
  socket.send('{"type":"ping"}')
  await new Promise((resolve) => socket.addEventListener('message', resolve))
  socket.close()
}
