import { WebSocket } from 'ws'
import { MAX_MESSAGE_BYTES, MAX_SOCKETS_PER_ADDRESS, MAX_TOPICS_PER_SOCKET } from './limits.ts'

/** Why the server closes a socket, with the close code of RFC 6455. The keys label `/metrics`. */
export const REFUSALS = {
  binary: [1003, 'Messages must be text'],
  junk: [1008, 'Not a signalling message'],
  size: [1009, `At most ${MAX_MESSAGE_BYTES} bytes per message`],
  rate: [1008, 'Too many messages'],
  volume: [1008, 'Too much data'],
  topics: [1008, `At most ${MAX_TOPICS_PER_SOCKET} topics per socket`],
  codes: [1008, 'Too many codes tried from this address'],
  address: [1008, `At most ${MAX_SOCKETS_PER_ADDRESS} sockets per address`],
  full: [1013, 'The server is full'],
} as const
export type Refusal = keyof typeof REFUSALS

/** ws itself closes on an oversized or malformed frame, but gives no reason. */
export class ExplainingSocket extends WebSocket {
  override close(code?: number, reason?: string | Buffer): void {
    if (code === undefined || reason !== undefined) super.close(code, reason)
    else super.close(code, REFUSALS[code === REFUSALS.size[0] ? 'size' : 'junk'][1])
  }
}
