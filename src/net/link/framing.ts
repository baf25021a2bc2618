import { concatBytes } from '@noble/hashes/utils.js'
import * as decoding from 'lib0/decoding'
import * as encoding from 'lib0/encoding'
import { MAX_FRAME_BYTES } from './link.ts'
import { SEAL_OVERHEAD_BYTES } from './sealed-link.ts'

const MAX_MESSAGE_BYTES = 256 * 1024 * 1024
const MAX_LANE = 1023
const CHUNK_BYTES = MAX_FRAME_BYTES - SEAL_OVERHEAD_BYTES - 2

/**
 * Bulk data waits while this much is unacknowledged. Counting end to end bounds the data channel's buffer, and
 * also the relay server's buffer towards a slow reader, which the sender's `bufferedAmount` cannot see.
 */
export const WINDOW_BYTES = 128 * 1024
const ACKNOWLEDGE_BYTES = WINDOW_BYTES / 4
/** Messages up to this size, such as a tick or a heartbeat, do not wait for the window. */
const SMALL_BYTES = 2048

// A frame starts with `2 * lane + 1` if it ends a message, and `2 * lane + 2` if more follows.
const ACKNOWLEDGEMENT = 0

interface Incoming {
  readonly chunks: Uint8Array[]
  bytes: number
}

/** Cuts messages of any size into frames. Each lane keeps its order, and no lane holds up another. */
export class Framing {
  readonly #sendFrame: (frame: Uint8Array) => void
  /** What is left to send of each message, for the lanes that have any, in the order of their turns. */
  readonly #outgoing = new Map<number, Uint8Array[]>()
  readonly #incoming = new Map<number, Incoming>()
  readonly #waiting = new Set<{ readonly lane: number; readonly action: () => void }>()
  #inFlight = 0
  #unacknowledged = 0

  constructor(sendFrame: (frame: Uint8Array) => void) {
    this.#sendFrame = sendFrame
  }

  send(lane: number, message: Uint8Array): void {
    const queue = this.#outgoing.get(lane)
    if (queue) queue.push(message)
    else if (message.length <= SMALL_BYTES) this.#sendChunk(lane, message, true)
    else this.#outgoing.set(lane, [message])
    this.#fillWindow()
  }

  /** Whether a message sent now would wait, or would pile up in the buffers below us. */
  isBackedUp(lane: number): boolean {
    return this.#outgoing.has(lane) || this.#inFlight >= 2 * WINDOW_BYTES
  }

  /** Calls `action` once, at the first acknowledgement after which the lane is not backed up. */
  whenClear(lane: number, action: () => void): void {
    this.#waiting.add({ lane, action })
  }

  /** Returns the message that this frame completes, if any. Throws on a malformed frame. */
  receive(frame: Uint8Array): { lane: number; message: Uint8Array } | null {
    const decoder = decoding.createDecoder(frame)
    const header = decoding.readVarUint(decoder)
    if (header === ACKNOWLEDGEMENT) {
      this.#inFlight -= decoding.readVarUint(decoder)
      this.#fillWindow()
      for (const waiter of Array.from(this.#waiting)) {
        if (!this.isBackedUp(waiter.lane) && this.#waiting.delete(waiter)) waiter.action()
      }
      return null
    }
    const lane = Math.floor((header - 1) / 2)
    if (lane > MAX_LANE) throw new RangeError(`Lane ${lane} is past the limit of ${MAX_LANE}`)
    const chunk = decoding.readTailAsUint8Array(decoder)
    this.#acknowledge(chunk.length)

    const incoming = this.#incoming.get(lane) ?? { chunks: [], bytes: 0 }
    incoming.chunks.push(chunk)
    incoming.bytes += chunk.length
    if (incoming.bytes > MAX_MESSAGE_BYTES)
      throw new RangeError(`A message is over ${MAX_MESSAGE_BYTES} bytes`)
    if (header % 2 === 0) {
      this.#incoming.set(lane, incoming)
      return null
    }
    this.#incoming.delete(lane)
    return { lane, message: incoming.chunks.length === 1 ? chunk : concatBytes(...incoming.chunks) }
  }

  #fillWindow(): void {
    // A lane that is put back joins the end of the map, where this loop meets it again.
    for (const [lane, queue] of this.#outgoing) {
      if (this.#inFlight >= WINDOW_BYTES) return
      const message = queue.shift() ?? new Uint8Array()
      const last = message.length <= CHUNK_BYTES
      if (!last) queue.unshift(message.subarray(CHUNK_BYTES))
      this.#outgoing.delete(lane)
      if (queue.length > 0) this.#outgoing.set(lane, queue)
      this.#sendChunk(lane, message.subarray(0, CHUNK_BYTES), last)
    }
  }

  #sendChunk(lane: number, chunk: Uint8Array, last: boolean): void {
    this.#inFlight += chunk.length
    this.#sendFrame(
      encoding.encode((frame) => {
        encoding.writeVarUint(frame, 2 * lane + (last ? 1 : 2))
        encoding.writeUint8Array(frame, chunk)
      }),
    )
  }

  #acknowledge(bytes: number): void {
    this.#unacknowledged += bytes
    if (this.#unacknowledged < ACKNOWLEDGE_BYTES) return
    const frame = encoding.createEncoder()
    encoding.writeVarUint(frame, ACKNOWLEDGEMENT)
    encoding.writeVarUint(frame, this.#unacknowledged)
    this.#unacknowledged = 0
    this.#sendFrame(encoding.toUint8Array(frame))
  }
}
