import { once } from 'node:events'
import { createServer } from 'node:http'
import { describe, onTestFinished, test } from 'vitest'
import { attachSignalling } from '../../server/signalling/signalling.ts'
import { realPlatform } from '../platform.ts'
import { Relay } from '../relay/relay.ts'
import { LINK_SUITE, Probe } from '../testing/link-suite.ts'
import { memoryLinks } from '../testing/memory-link.ts'

async function relayProbes() {
  const http = createServer().listen(0, '127.0.0.1')
  const signalling = attachSignalling(http)
  await once(http, 'listening')
  const platform = realPlatform([])
  const server = `ws://127.0.0.1:${http.address().port}/signal`
  const relays = []
  onTestFinished(async () => {
    for (const relay of relays) relay.client.close()
    await signalling.close()
    http.close()
  })
  const probes = await Promise.all(
    [0, 1].map(
      () =>
        new Promise((resolve) => {
          const onLink = (link) => {
            resolve(new Probe(link))
            // The far end learns of a relay link from its first frame.
            link.send(Uint8Array.of(0))
          }
          relays.push(new Relay({ ...platform, server, topic: 'suite', onLink, onServer: () => {} }))
        }),
    ),
  )
  for (const probe of probes) await probe.until(() => probe.frames.length > 0)
  for (const probe of probes) probe.frames.length = 0
  return probes
}

// The WebRTC link runs the same suite in the browser tests.
describe.each([
  ['memory', () => memoryLinks().map((link) => new Probe(link))],
  ['relay', relayProbes],
])('a %s link', (_kind, connect) => {
  test.each(Object.entries(LINK_SUITE))('%s', async (_name, run) => run(...(await connect())))
})
