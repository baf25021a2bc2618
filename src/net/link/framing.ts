import * as decoding from 'lib0/decoding'
import * as encoding from 'lib0/encoding'
import type { Clock } from '../../base/clock.ts'
import { MEMBER_BUDGET_BYTES, Reassembly } from './reassembly.ts'
import { SendWindow } from './send-window.ts'

const MAX_LANE = 1023
/** Messages up to this size, such as a tick or a heartbeat, do not wait for the window. */
const SMALL_BYTES = 2048
/** The other end's heartbeats may be stuck behind its own data, so a receiver is never quiet for longer. */
const QUIET_MS = 250
/** A transfer counts as under way for this long after a whole message, as the next may follow. */
const BETWEEN_MESSAGES_MS = 1000
/** Within a message it may wait this long, behind those of other channels on the same slow line. */
const BETWEEN_CHUNKS_MS = 15_000

// A frame starts with 0 if it is an acknowledgement, and otherwise with `4 * (lane + 1)` plus these.
const ACKNOWLEDGEMENT = 0
const MORE_FOLLOWS = 1
const WANTS_ACKNOWLEDGEMENT = 2

/** For heartbeats, which have answers of their own. Lanes from 1 up belong to whoever uses the channel. */
export const CONTROL_LANE = 0

type SendFrame = (frame: Uint8Array, bulk: boolean) => void

interface Outgoing {
  readonly messages: Uint8Array[]
  /** How much of the first has been sent. */
  offset: number
}

/** Cuts messages of any size into frames. Each lane keeps its order, and no lane holds up another. */
export class Framing {
  readonly window: SendWindow
  readonly #sendFrame: SendFrame
  readonly #clock: Clock
  readonly #budgetBytes: number
  /** The lanes that have something to send, in the order of their turns. */
  readonly #outgoing = new Map<number, Outgoing>()
  readonly #incoming: Reassembly
  readonly #waiting = new Set<{ readonly lane: number; readonly action: () => void }>()
  /** The whole size of the messages that are partly sent. */
  #begunBytes = 0
  #sentAt = 0
  #bulkAt = -Infinity
  #unacknowledged = 0

  constructor(sendFrame: SendFrame, clock: Clock, budgetBytes = MEMBER_BUDGET_BYTES) {
    this.#budgetBytes = budgetBytes
    this.#incoming = new Reassembly(budgetBytes)
    this.window = new SendWindow(clock)
    this.#clock = clock
    this.#sendFrame = sendFrame
  }

  /** Whether bulk data is moving either way, so that all else on the same line may wait behind it. */
  get transferring(): boolean {
    const unfinished = !this.#incoming.empty || this.#outgoing.size > 0 || this.window.awaitsBulk
    return this.#clock.now() - this.#bulkAt < (unfinished ? BETWEEN_CHUNKS_MS : BETWEEN_MESSAGES_MS)
  }

  send(lane: number, message: Uint8Array): void {
    const queue = this.#outgoing.get(lane)
    if (queue) queue.messages.push(message)
    else if (message.length <= SMALL_BYTES) this.#sendChunk(lane, message, { more: false, bulk: false })
    else {
      this.window.forgetStaleRate()
      this.#outgoing.set(lane, { messages: [message], offset: 0 })
    }
    this.#fillWindow()
  }

  /** Whether a message sent now would wait, or would pile up in the buffers below us. */
  isBackedUp(lane: number): boolean {
    return this.#outgoing.has(lane) || this.window.overrun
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
      this.window.acknowledge(decoding.readVarUint(decoder))
      this.#fillWindow()
      for (const waiter of Array.from(this.#waiting)) {
        if (!this.isBackedUp(waiter.lane) && this.#waiting.delete(waiter)) waiter.action()
      }
      return null
    }
    const lane = Math.floor(header / 4) - 1
    if (lane < 0 || lane > MAX_LANE) throw new RangeError(`Lane ${lane} is past the limit of ${MAX_LANE}`)
    const chunk = decoding.readTailAsUint8Array(decoder)
    this.#unacknowledged += chunk.length
    const quiet = lane !== CONTROL_LANE && this.#clock.now() - this.#sentAt >= QUIET_MS
    if (quiet || header % 4 >= WANTS_ACKNOWLEDGEMENT) this.#acknowledge()

    if (header % 2 !== MORE_FOLLOWS) return { lane, message: this.#incoming.finish(lane, chunk) }
    this.#incoming.hold(lane, chunk)
    this.#bulkAt = this.#clock.now()
    return null
  }

  #fillWindow(): void {
    for (let turn; !this.window.full && (turn = this.#nextTurn());) {
      const [lane, queue] = turn
      const {
        messages: [message = new Uint8Array()],
        offset,
      } = queue
      const chunk = message.subarray(offset, offset + this.window.chunkBytes)
      const more = offset + chunk.length < message.length
      if (offset === 0) this.#begunBytes += message.length
      if (!more) {
        this.#begunBytes -= message.length
        queue.messages.shift()
      }
      queue.offset = more ? offset + chunk.length : 0
      this.#outgoing.delete(lane)
      if (queue.messages.length > 0) this.#outgoing.set(lane, queue)
      this.#sendChunk(lane, chunk, { more, bulk: true })
    }
  }

  /** A message begins only if the other end, whose budget is the same as ours, has room for all of it. */
  #nextTurn(): [number, Outgoing] | undefined {
    const room = this.#begunBytes === 0 ? Infinity : this.#budgetBytes - this.#begunBytes
    for (const [lane, queue] of this.#outgoing) {
      if (queue.offset > 0 || (queue.messages[0]?.length ?? 0) <= room) return [lane, queue]
    }
    return undefined
  }

  #sendChunk(lane: number, chunk: Uint8Array, { more, bulk }: { more: boolean; bulk: boolean }): void {
    const asks = this.window.send(chunk.length, bulk)
    const frame = encoding.createEncoder()
    encoding.writeVarUint(
      frame,
      4 * (lane + 1) + (more ? MORE_FOLLOWS : 0) + (asks ? WANTS_ACKNOWLEDGEMENT : 0),
    )
    encoding.writeUint8Array(frame, chunk)
    this.#transmit(frame, bulk)
  }

  #acknowledge(): void {
    const frame = encoding.createEncoder()
    encoding.writeVarUint(frame, ACKNOWLEDGEMENT)
    encoding.writeVarUint(frame, this.#unacknowledged)
    this.#unacknowledged = 0
    this.#transmit(frame, false)
  }

  #transmit(frame: encoding.Encoder, bulk: boolean): void {
    this.#sentAt = this.#clock.now()
    if (bulk) this.#bulkAt = this.#sentAt
    this.#sendFrame(encoding.toUint8Array(frame), bulk)
  }
}
