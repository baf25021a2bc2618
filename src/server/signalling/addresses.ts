import type { IncomingMessage } from 'node:http'
import { isIP } from 'node:net'
import ipaddr from 'ipaddr.js'
import { CODE_WINDOW_MS, MAX_CODES_PER_ADDRESS, MAX_SOCKETS_PER_ADDRESS } from './limits.ts'

const CODE_TOPIC = /^code:\d{6}$/

/** The address that limits count against. */
export function clientAddress(request: IncomingMessage, header: string | undefined): string {
  // A proxy appends what it saw. Whatever comes before that, the client wrote.
  const entry = header && request.headers[header.toLowerCase()]?.toString().split(',').at(-1)?.trim()
  const named = entry?.replace(/^\[(.*)\](?::\d+)?$|^([\d.]+):\d+$/, '$1$2')
  return networkOf(named && isIP(named) ? named : (request.socket.remoteAddress ?? ''))
}

/** An IPv6 customer has at least a /64, and may use any address in it. */
function networkOf(address: string): string {
  if (!ipaddr.isValid(address)) return address
  const parsed = ipaddr.process(address)
  if (!(parsed instanceof ipaddr.IPv6)) return parsed.toString()
  return parsed.toNormalizedString().split(':', 4).join(':')
}

/** What each address is using. It lives in memory only, and for no longer than the limits need. */
export class AddressUsage {
  readonly #sockets = new Map<string, number>()
  /** For each address, when it first used each code. */
  readonly #codes = new Map<string, Map<string, number>>()

  /** Counts a new socket, and returns whether the address is within its limit. Every call needs a `leave`. */
  enter(address: string): boolean {
    const count = (this.#sockets.get(address) ?? 0) + 1
    this.#sockets.set(address, count)
    return count <= MAX_SOCKETS_PER_ADDRESS
  }

  leave(address: string): void {
    const count = (this.#sockets.get(address) ?? 0) - 1
    if (count > 0) this.#sockets.set(address, count)
    else this.#sockets.delete(address)
  }

  /** Codes already in use stay usable at the limit, so a guesser cannot break off a neighbour's pairing. */
  mayUse(address: string, topic: string, nowMs: number): boolean {
    if (!CODE_TOPIC.test(topic)) return true
    const codes = this.#codes.get(address) ?? new Map<string, number>()
    if (codes.has(topic)) return true
    if (codes.size >= MAX_CODES_PER_ADDRESS) return false
    this.#codes.set(address, codes.set(topic, nowMs))
    return true
  }

  forgetOldCodes(nowMs: number): void {
    for (const [address, codes] of this.#codes) {
      for (const [topic, usedAt] of codes) if (nowMs - usedAt >= CODE_WINDOW_MS) codes.delete(topic)
      if (codes.size === 0) this.#codes.delete(address)
    }
  }
}
