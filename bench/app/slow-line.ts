import { once } from 'node:events'
import { connect, createServer, type AddressInfo, type Socket } from 'node:net'

export interface LineQuality {
  readonly roundTripMs: number
  readonly bitsPerSecond: number
}

export interface SlowLine {
  /** Reaches the server through the line. */
  readonly origin: string
  /** From the server so far, with HTTP's headers. */
  bytesDown(): number
  close(): void
}

/** One direction, which all connections share. */
function direction({
  roundTripMs,
  bitsPerSecond,
}: LineQuality): (from: Socket, to: Socket, at: number) => void {
  let freeAt = 0
  return (from, to, notBefore) => {
    // Timers that fall due together may fire in any order, so each takes the oldest.
    const waiting: (Buffer | null)[] = []
    function carry(chunk: Buffer | null): void {
      const now = performance.now()
      freeAt = Math.max(freeAt, now) + (8000 * (chunk?.length ?? 0)) / bitsPerSecond
      waiting.push(chunk)
      setTimeout(deliver, Math.max(freeAt, notBefore) + roundTripMs / 2 - now)
    }
    function deliver(): void {
      const chunk = waiting.shift()
      if (chunk) to.write(chunk)
      else to.end()
    }
    from.on('data', carry).on('close', () => carry(null))
    from.on('error', () => {})
  }
}

/** A TCP proxy that delays and paces. A new connection costs a round trip, but there is no slow start and no loss. */
export async function openSlowLine(serverOrigin: string, quality: LineQuality): Promise<SlowLine> {
  const { hostname, port } = new URL(serverOrigin)
  const [up, down] = [direction(quality), direction(quality)]
  let bytesDown = 0
  const proxy = createServer({ noDelay: true }, (client) => {
    const server = connect({ host: hostname, port: Number(port), noDelay: true })
    server.on('data', (chunk: Buffer) => (bytesDown += chunk.length))
    up(client, server, performance.now() + quality.roundTripMs)
    down(server, client, 0)
  }).listen(0, hostname)
  await once(proxy, 'listening')
  return {
    origin: `http://${hostname}:${(proxy.address() as AddressInfo).port}`,
    bytesDown: () => bytesDown,
    close: () => void proxy.close(),
  }
}
