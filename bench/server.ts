// Loads our server and y-webrtc's stock one alike, on loopback: `npm run -s bench:server [-- --json]`.
import { type ChildProcess, fork } from 'node:child_process'
import { once } from 'node:events'
import { mkdirSync, writeFileSync } from 'node:fs'
import { availableParallelism, cpus } from 'node:os'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { pathToFileURL } from 'node:url'
import { build } from 'vite'
import { WebSocket } from 'ws'

const SOCKETS = 10_000
const PAIRS = 500
/** From each device of a pair. */
const MESSAGES_PER_SECOND = 8
const PING_EVERY = MESSAGES_PER_SECOND / 2
const SECONDS = 10
const CONNECTING_AT_ONCE = 100
const DRAIN_MS = 30_000
const DEADLINE_MS = 240_000
const FRAME = 'x'.repeat(200)

// scripts/run.mjs runs this file from a folder that it removes afterwards, two levels below the checkout.
const SCRATCH = import.meta.dirname
const ROOT = join(SCRATCH, '..', '..')

/** Loaded into each server. It holds it to loopback, which the stock one has no option for, and reports usage. */
const PROBE = `
import { Server } from 'node:net'
const { listen } = Server.prototype
Server.prototype.listen = function () {
  return listen.call(this, 0, '127.0.0.1', () => process.send(this.address().port))
}
process.on('message', () => {
  const { user, system } = process.cpuUsage()
  process.send({ rss: process.memoryUsage.rss(), cpuMs: (user + system) / 1000 })
})
process.on('disconnect', () => process.exit())`

async function usageOf(server: ChildProcess): Promise<{ rss: number; cpuMs: number }> {
  server.send('usage')
  return (await once(server, 'message'))[0]
}

async function subscribe(port: number, index: number): Promise<WebSocket> {
  // As from behind a proxy, with 50 devices to an address.
  const headers = { 'X-Forwarded-For': `192.0.2.${Math.floor(index / 50)}` }
  const socket = new WebSocket(`ws://127.0.0.1:${port}/signal`, { headers })
  await once(socket, 'open')
  socket.send(JSON.stringify({ type: 'subscribe', topics: [topicOf(index)] }))
  socket.send('{"type":"ping"}')
  await once(socket, 'message')
  return socket
}

const topicOf = (index: number): string => `pair ${index >> 1}`

/** Sends on a fixed schedule, spread evenly over the players. Returns the delay of each arrival at the partner. */
async function relay(players: WebSocket[]): Promise<{ sent: number; delays: number[] }> {
  const delays: number[] = []
  players.forEach((socket, index) => {
    let expected = 0
    socket.on('message', (text: Buffer) => {
      const { data } = JSON.parse(text.toString())
      if (!data || data.from === index || data.round < expected) return
      expected = data.round + 1
      delays.push(performance.now() - data.sentAt)
    })
  })

  const perSecond = players.length * MESSAGES_PER_SECOND
  const startedAt = performance.now()
  let sent = 0
  while (sent < perSecond * SECONDS) {
    const due = Math.min((performance.now() - startedAt) / 1000, SECONDS) * perSecond
    for (; sent < due; sent++) {
      const [from, round] = [sent % players.length, Math.floor(sent / players.length)]
      const data = { from, round, sentAt: performance.now(), frame: FRAME }
      players[from]!.send(JSON.stringify({ type: 'publish', topic: topicOf(from), data }))
      if (round % PING_EVERY === from % PING_EVERY) players[from]!.send('{"type":"ping"}')
    }
    await sleep(1)
  }
  const drainedBy = performance.now() + DRAIN_MS
  while (delays.length < sent && performance.now() < drainedBy) await sleep(10)
  return { sent, delays: delays.toSorted((a, b) => a - b) }
}

async function measure(name: string, script: string, args: string[]) {
  const server = fork(script, args, {
    execArgv: ['--import', pathToFileURL(join(SCRATCH, 'probe.mjs')).href],
    env: { ...process.env, TANDEM_ADDRESS_HEADER: 'X-Forwarded-For' },
    stdio: ['ignore', 'ignore', 'inherit', 'ipc'],
  })
  const [port] = await once(server, 'message')
  const empty = await usageOf(server)
  const sockets: WebSocket[] = []
  while (sockets.length < SOCKETS) {
    const batch = Array.from({ length: CONNECTING_AT_ONCE }, (_, index) =>
      subscribe(port, sockets.length + index),
    )
    sockets.push(...(await Promise.all(batch)))
  }
  const idle = await usageOf(server)
  const { sent, delays } = await relay(sockets.slice(0, 2 * PAIRS))
  const loaded = await usageOf(server)
  const open = sockets.filter((socket) => socket.readyState === socket.OPEN).length
  for (const socket of sockets) socket.terminate()
  server.disconnect()
  await once(server, 'exit')

  const percentile = (share: number): number => tenths(delays[Math.floor(share * delays.length)] ?? NaN)
  return {
    server: name,
    sockets: open,
    sent,
    lost: sent - delays.length,
    medianMs: percentile(0.5),
    p99Ms: percentile(0.99),
    memoryMb: Math.round(loaded.rss / 1e6),
    kbPerSocket: tenths((idle.rss - empty.rss) / SOCKETS / 1000),
    cpuUsPerMessage: tenths((1000 * (loaded.cpuMs - idle.cpuMs)) / sent),
  }
}

const tenths = (value: number): number => Math.round(10 * value) / 10

setTimeout(() => {
  console.error(`The benchmark did not finish within ${DEADLINE_MS / 1000} s.`)
  process.exit(1)
}, DEADLINE_MS).unref()

const outDir = join(SCRATCH, 'command')
await build({
  root: ROOT,
  configFile: join(ROOT, 'vite.lib.config.ts'),
  mode: 'command',
  logLevel: 'error',
  build: { outDir },
})
mkdirSync(join(SCRATCH, 'app'))
writeFileSync(join(SCRATCH, 'app', 'index.html'), '')
writeFileSync(join(SCRATCH, 'probe.mjs'), PROBE)

const ours = await measure('tandem', join(outDir, 'tandem.js'), ['serve'])
const stock = await measure('y-webrtc', join(ROOT, 'node_modules/y-webrtc/bin/server.js'), [])
const hardware = `${availableParallelism()} cores of ${cpus()[0]?.model}, Node ${process.version}`
if (process.argv.includes('--json')) {
  console.log(JSON.stringify({ hardware, results: [ours, stock] }, null, 2))
} else {
  console.log(
    `${PAIRS} pairs, ${MESSAGES_PER_SECOND} messages a second each way for ${SECONDS} s; ${hardware}`,
  )
  console.table([ours, stock])
}
if (ours.lost > 0 || ours.sockets < SOCKETS) process.exitCode = 1
