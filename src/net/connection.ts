import { Alarm, type Clock } from '../base/clock.ts'
import type { Greeting } from './greeting.ts'
import type { Channel, Route } from './link/channel.ts'
import type { Timing } from './link/round-trip.ts'

export type Path = 'direct' | 'relay' | 'none'

// Silence is counted in beats, not read off the clock, so a stall of our own page is not blamed on the peer.
const BEAT_MS = 250
const IDLE_BEATS = 12
/** Data shows as well as a heartbeat that the other end is there, so beside it they serve only the clock. */
const BUSY_BEATS = 4
const DOUBTFUL_BEATS = 3
const LOST_BEATS = 5
const ABANDONED_BEATS = 120
const MAX_ROUND_TRIP_BEATS = 8

export interface ConnectionListener {
  message(channel: Channel, lane: number, bytes: Uint8Array): void
  /** The best channel, its health or its timing may have changed. Also called at every beat. */
  changed(): void
  room(server: string, name: string): void
  /** No channel is left. */
  ended(): void
}

function routeKey(route: Route): string {
  return route.path === 'direct' ? route.path : route.server
}

function missed(channel: Channel, beats: number): boolean {
  const roundTripBeats = Math.floor(channel.allowanceMs / BEAT_MS)
  return channel.missedBeats >= beats + Math.min(roundTripBeats, MAX_ROUND_TRIP_BEATS)
}

/** All the channels to one other endpoint. Beats on them, and picks the one to use. */
export class Connection {
  readonly greeting: Greeting
  /** Beat every time rather than rarely. */
  urgent = false
  readonly #listener: ConnectionListener
  readonly #channels = new Map<string, Channel>()
  readonly #alarm: Alarm
  #best: Channel | null = null
  #beats = 0

  constructor(greeting: Greeting, clock: Clock, listener: ConnectionListener) {
    this.greeting = greeting
    this.#listener = listener
    this.#alarm = new Alarm(clock)
    this.#alarm.set(BEAT_MS, () => this.#beat())
  }

  /** Null while the other device is silent on every channel. */
  get best(): Channel | null {
    return this.#best
  }

  get channels(): Channel[] {
    return [...this.#channels.values()]
  }

  get path(): Path {
    return this.#best?.route.path ?? 'none'
  }

  /** Whether the best channel is answering promptly. */
  get healthy(): boolean {
    return this.#best !== null && !missed(this.#best, DOUBTFUL_BEATS)
  }

  /** Whether bulk data is moving on the direct link. Delays, there or on the server's socket, may then be its doing. */
  get transfersDirectly(): boolean {
    return this.#channels.get('direct')?.transferring ?? false
  }

  get timing(): Timing | null {
    return this.#best?.roundTrip.estimate() ?? null
  }

  /** Replaces any earlier channel on the same route. */
  add(channel: Channel): void {
    const { route } = channel
    const key = routeKey(route)
    const replaced = this.#channels.get(key)
    this.#channels.set(key, channel)
    channel.listen({
      message: (lane, bytes) => this.#listener.message(channel, lane, bytes),
      heard: () => this.#choose(),
      timed: () => this.#listener.changed(),
      // The caller cannot tell a dead direct link from one whose data from us has yet to reach it.
      room: (name) =>
        route.path === 'relay' && !this.transfersDirectly && this.#listener.room(route.server, name),
      goodbye: () => this.#closeChannels(),
      closed: () => {
        if (this.#channels.get(key) !== channel) return
        this.#channels.delete(key)
        this.#choose()
        if (this.#channels.size > 0) return
        this.#alarm.clear()
        this.#listener.ended()
      },
    })
    replaced?.close()
    channel.ping()
    this.#choose()
  }

  close(): void {
    for (const channel of this.#channels.values()) channel.sayGoodbye()
    this.#closeChannels()
  }

  #closeChannels(): void {
    for (const channel of this.#channels.values()) channel.close()
  }

  #beat(): void {
    this.#alarm.set(BEAT_MS, () => this.#beat())
    const idleBeat = ++this.#beats % IDLE_BEATS === 0
    const direct = this.#channels.get('direct')
    if (direct) this.#probe(direct, idleBeat)
    for (const channel of this.#channels.values()) {
      if (channel === direct) continue
      if (direct && !missed(direct, DOUBTFUL_BEATS)) {
        // A relay on standby shares the direct link's count, so a full outage is not timed twice over.
        channel.missedBeats = direct.missedBeats
      } else if (missed(channel, ABANDONED_BEATS)) channel.close()
      else this.#probe(channel, idleBeat)
    }
    this.#choose()
  }

  #probe(channel: Channel, idleBeat: boolean): void {
    const due = this.urgent || idleBeat
    const { busy } = channel
    channel.busy = false
    if (!due && channel.missedBeats === 0) return
    channel.missedBeats++
    if (busy && this.#beats % BUSY_BEATS !== 0 && channel.roundTrip.estimate()) return
    // Pings on a silent channel only queue up, so they thin out.
    if (idleBeat || !missed(channel, LOST_BEATS)) channel.ping()
  }

  #choose(): void {
    const live = this.channels.filter((channel) => !missed(channel, LOST_BEATS))
    const prompt = live.filter((channel) => !missed(channel, DOUBTFUL_BEATS))
    const current = (channel: Channel): boolean => channel === this.#best
    this.#best =
      prompt.find((channel) => channel.route.path === 'direct') ??
      prompt.find(current) ??
      prompt[0] ??
      live.find(current) ??
      null
    this.#listener.changed()
  }
}
