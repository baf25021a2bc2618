import { systemClock } from '../../src/base/clock.ts'
import { LINK_SUITE, Probe } from '../../src/net/testing/link-suite.ts'
import { createChannel, WebrtcLink } from '../../src/net/webrtc/webrtc-link.ts'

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
