import * as decoding from 'lib0/decoding'
import * as encoding from 'lib0/encoding'
import type { Clock } from '../../base/clock.ts'
import { CONTROL_LANE, Framing } from './framing.ts'
import type { Link } from './link.ts'
import { MEMBER_BUDGET_BYTES, STRANGER_BUDGET_BYTES } from './reassembly.ts'
import { RoundTrip } from './round-trip.ts'

const PING = 0
const PONG = 1
const ROOM = 2
const GOODBYE = 3

/** How a link reaches the other device. A relay is named by its server's URL. */
export type Route = { readonly path: 'direct' } | { readonly path: 'relay'; readonly server: string }

export interface ChannelListener {
  /** Throwing closes the channel: the other end has broken the protocol. */
  message(lane: number, bytes: Uint8Array): void
  /** Something arrived after heartbeats had gone unanswered. */
  heard(): void
  timed(): void
  /** The other device waits in this room for a direct connection. */
  room(name: string): void
  goodbye(): void
  closed(): void
}

/** Messages and heartbeats over one sealed link whose key is confirmed. */
export class Channel {
  readonly route: Route
  readonly roundTrip = new RoundTrip()
  /** Beats since the first heartbeat that nothing has followed from the other end. */
  missedBeats = 0
  /** Whether a message other than a heartbeat has arrived since the last beat. */
  busy = false
  readonly #link: Link
  readonly #clock: Clock
  readonly #framing: Framing

  constructor(link: Link, route: Route, clock: Clock, { stranger = false } = {}) {
    this.#link = link
    this.route = route
    this.#clock = clock
    const budgetBytes = stranger ? STRANGER_BUDGET_BYTES : MEMBER_BUDGET_BYTES
    this.#framing = new Framing((frame, bulk) => link.send(frame, bulk), clock, budgetBytes)
  }

  get transferring(): boolean {
    return this.#framing.transferring
  }

  /** How long the other end may be silent for the path's sake. A transfer's queue delays answers, but leaves no silence. */
  get allowanceMs(): number {
    const rttMs = this.roundTrip.estimate()?.rttMs ?? 0
    return this.transferring ? this.#framing.window.withoutQueue(rttMs) : rttMs
  }

  listen(listener: ChannelListener): void {
    this.#link.listen({
      frame: (frame) => {
        try {
          this.#receive(frame, listener)
        } catch (cause) {
          console.warn('Tandem closed a link whose messages it could not use.', cause)
          this.close()
        }
      },
      closed: () => listener.closed(),
    })
  }

  send(lane: number, message: Uint8Array): void {
    this.#framing.send(lane, message)
  }

  isBackedUp(lane: number): boolean {
    return this.#framing.isBackedUp(lane)
  }

  whenClear(lane: number, action: () => void): void {
    this.#framing.whenClear(lane, action)
  }

  ping(): void {
    this.#control(PING, (body) => encoding.writeVarUint(body, this.#time()))
  }

  nameRoom(name: string): void {
    this.#control(ROOM, (body) => encoding.writeVarString(body, name))
  }

  sayGoodbye(): void {
    this.#control(GOODBYE)
  }

  close(): void {
    this.#link.close()
  }

  #receive(frame: Uint8Array, listener: ChannelListener): void {
    if (this.missedBeats > 0) {
      this.missedBeats = 0
      listener.heard()
    }
    const whole = this.#framing.receive(frame)
    if (whole?.lane === CONTROL_LANE) return this.#obey(decoding.createDecoder(whole.message), listener)
    this.busy = true
    if (whole) listener.message(whole.lane, whole.message)
  }

  #obey(message: decoding.Decoder, listener: ChannelListener): void {
    switch (decoding.readVarUint(message)) {
      case PING:
        // Answered on arrival: a hidden page's timers are throttled, but its messages are not.
        return this.#control(PONG, (body) => {
          encoding.writeVarUint(body, decoding.readVarUint(message))
          encoding.writeVarUint(body, this.#time())
        })
      case PONG: {
        const [sentAt, now] = [decoding.readVarUint(message), this.#time()]
        this.roundTrip.record(sentAt, decoding.readVarUint(message), now)
        this.#framing.window.noteRoundTrip(Math.max(0, now - sentAt))
        return listener.timed()
      }
      case ROOM:
        return listener.room(decoding.readVarString(message))
      case GOODBYE:
        return listener.goodbye()
    }
  }

  #control(type: number, writeBody?: (body: encoding.Encoder) => void): void {
    const message = encoding.createEncoder()
    encoding.writeVarUint(message, type)
    writeBody?.(message)
    this.#framing.send(CONTROL_LANE, encoding.toUint8Array(message))
  }

  #time(): number {
    return Math.round(this.#clock.now())
  }
}
