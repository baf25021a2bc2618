// What `mountServer` and `tandem serve` both answer.
import assert from 'node:assert/strict'
import { createHmac } from 'node:crypto'
import { connect, nextMessage, send } from './signalling.ts'

// The server only hands these out. Nothing here contacts them.
export const STUN = ['stun:one.example.org:3478', 'stun:two.example.org'] as const
export const TURN = ['turn:one.example.org:3478', 'turns:two.example.org:5349?transport=tcp'] as const
export const TURN_SECRET = 'a secret shared with coturn'
export const ADDRESS_HEADER = 'X-Client-Address'

interface Config {
  servers: string[]
  iceServers: { urls: string[]; username?: string; credential?: string }[]
  lanOrigin: string | null
}

export async function textAt(url: string): Promise<string> {
  const response = await fetch(url)
  assert.equal(response.status, 200, url)
  return response.text()
}

/** For a server that was given the four settings above. */
export async function checkRoutes(origin: string): Promise<void> {
  assert.equal(await textAt(`${origin}/healthz`), 'ok\n')
  checkConfig(JSON.parse(await textAt(`${origin}/config.json`)))

  const [speaker, listener] = [await connect(origin), await connect(origin)]
  await send(listener, { type: 'subscribe', topics: ['room', 'left'] })
  await send(listener, { type: 'unsubscribe', topics: ['left'] })
  const heard = nextMessage(listener)
  await send(speaker, { type: 'publish', topic: 'left', data: 'unheard' })
  await send(speaker, { type: 'publish', topic: 'room', data: 'hello' })
  const { type, topic, data } = await heard
  assert.deepEqual([type, topic, data], ['publish', 'room', 'hello'])

  const metrics = await textAt(`${origin}/metrics`)
  for (const series of [
    /^tandem_sockets 2$/m,
    /^tandem_topics 1$/m,
    /^tandem_published_total 2$/m,
    /^tandem_delivered_bytes_total [1-9]/m,
    /^tandem_dropped_sockets_total\{cause="junk"\} 0$/m,
    /^process_resident_memory_bytes [1-9]/m,
  ])
    assert.match(metrics, series)
  for (const socket of [speaker, listener]) socket.close()

  // One address may use 120 typed codes, so these 200 pass only if the header tells two clients apart.
  for (const client of [1, 2]) {
    const socket = await connect(origin, { headers: { [ADDRESS_HEADER]: `192.0.2.${client}` } })
    const topics = Array.from({ length: 100 }, (_, index) => `code:${client * 100_000 + index}`)
    await send(socket, { type: 'subscribe', topics })
    socket.close()
  }
}

function checkConfig({ servers, iceServers: [stun, turn], lanOrigin }: Config): void {
  assert.deepEqual([servers, lanOrigin], [['signal'], null])
  assert.deepEqual([stun?.urls, turn?.urls], [STUN, TURN])
  const signed = createHmac('sha1', TURN_SECRET).update(turn?.username ?? '')
  assert.equal(turn?.credential, signed.digest('base64'))
}
