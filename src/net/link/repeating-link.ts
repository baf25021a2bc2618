import * as decoding from 'lib0/decoding'
import * as encoding from 'lib0/encoding'
import type { Clock } from '../../base/clock.ts'
import { Link } from './link.ts'

/** Late enough to miss the noise that took the first copy. With 5% lost, one repeat would still fail every 20 s. */
const REPEAT_AFTER_MS = [25, 50]
/** Ticks and heartbeats fit. Bulk data is dense enough for the transport to notice its own losses. */
const MAX_REPEATED_BYTES = 2048
/** After a frame goes missing, this many must arrive in good order before repeating stops. */
const CALM_FRAMES = 1000
/** Far more than a sender's window and an outage's heartbeats. */
const MAX_WAITING_BYTES = 16 * 1024 * 1024
const MAX_WAITING_FRAMES = 65_536

// A packet starts with four times its frame's number, plus these.
const IS_REPEAT = 1
const WANTS_REPEATS = 2

/**
 * Puts frames in order over a link that delivers every packet once, in any order.
 *
 * SCTP takes about 400 ms to resend a lone lost packet, and on an ordered channel all later ones wait
 * too. So once an end sees packets go missing both ends repeat each small frame.
 */
export class RepeatingLink extends Link {
  readonly #inner: Link
  readonly #clock: Clock
  readonly #waiting = new Map<number, Uint8Array>()
  #waitingBytes = 0
  #sent = 0
  #delivered = 0
  #calmFrames = CALM_FRAMES
  #askedToRepeat = false

  constructor(inner: Link, clock: Clock) {
    super()
    this.#inner = inner
    this.#clock = clock
    inner.listen({ frame: (packet) => this.#unpack(packet), closed: () => this.close() })
  }

  protected transmit(bytes: Uint8Array, bulk: boolean): void {
    const troubled = this.#calmFrames < CALM_FRAMES
    const header = 4 * this.#sent++ + (troubled ? WANTS_REPEATS : 0)
    this.#inner.send(packet(header, bytes))
    // A path that loses packets one way mostly does the other way too.
    if (!(troubled || this.#askedToRepeat) || bulk || bytes.length > MAX_REPEATED_BYTES) return
    const repeat = packet(header + IS_REPEAT, bytes)
    for (const ms of REPEAT_AFTER_MS) this.#clock.after(ms, () => this.#inner.send(repeat))
  }

  protected release(): void {
    this.#waiting.clear()
    this.#inner.close()
  }

  #unpack(packet: Uint8Array): void {
    const decoder = decoding.createDecoder(packet)
    let header: number
    try {
      header = decoding.readVarUint(decoder)
    } catch {
      return this.close()
    }
    const number = Math.floor(header / 4)
    if (number < this.#delivered || this.#waiting.has(number)) return
    const missedOne = number > this.#delivered || header % 2 === IS_REPEAT
    this.#calmFrames = missedOne ? 0 : this.#calmFrames + 1
    this.#askedToRepeat = header % 4 >= WANTS_REPEATS

    const frame = decoding.readTailAsUint8Array(decoder)
    this.#waiting.set(number, frame)
    this.#waitingBytes += frame.length
    if (this.#waitingBytes > MAX_WAITING_BYTES || this.#waiting.size > MAX_WAITING_FRAMES) return this.close()
    for (let next; (next = this.#waiting.get(this.#delivered));) {
      this.#waiting.delete(this.#delivered++)
      this.#waitingBytes -= next.length
      this.receive(next)
    }
  }
}

function packet(header: number, frame: Uint8Array): Uint8Array {
  return encoding.encode((encoder) => {
    encoding.writeVarUint(encoder, header)
    encoding.writeUint8Array(encoder, frame)
  })
}
