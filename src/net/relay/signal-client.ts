import { Alarm, type Clock } from '../../base/clock.ts'
import { parseJson } from '../../base/codecs.ts'
import { Pacer } from './pacer.ts'
import { ServerMessage, type ClientMessage } from './signalling.ts'
import type { OpenSocket, Socket } from './socket.ts'

const URGENT_PING_MS = 500
const IDLE_PING_MS = 20_000
const ANSWER_MS = 900
/** Lets messages that queued up behind a stall of our own page arrive before the socket is given up. */
const GRACE_MS = 100
/** How long an answer may wait behind other traffic on the same line. */
const BUSY_ANSWER_MS = 10_000
const RETRY_MS = 1000
/** TCP repeats an unanswered attempt after one second, and next after three. */
const ATTEMPT_MS = 2000
const PATIENT_ATTEMPT_MS = 8000
const MAX_RETRY_MS = 16_000
const MAX_ROUND_TRIP_MS = 2000
const MAX_MESSAGE_LENGTH = 64 * 1024
/** The close codes of a limit that was passed, and of a full server. */
const REFUSAL_CODES = [1008, 1013]

export interface SignalListener {
  connected(): void
  published(topic: string, data: unknown): void
  disconnected(): void
  /** An attempt has failed, or the first answer has come after such a one. */
  troubled?(): void
  /** Whether data that bypasses the socket is filling the line, so that a late answer proves nothing. */
  isLineBusy?(): boolean
}

/** Keeps one live socket to a signalling server. A dead socket looks open for minutes, so silence replaces it. */
export class SignalClient {
  /** Whether the server turned the last socket away. It does so just after opening one, so only an answer ends that. */
  refused = false
  readonly #url: string
  readonly #clock: Clock
  readonly #openSocket: OpenSocket
  readonly #listener: SignalListener
  /** Whatever comes next: a ping, giving up on the socket, or another attempt. */
  readonly #alarm: Alarm
  #socket: Socket | null = null
  /** Set while the socket is open. Each has its own, as the server's limits are for each socket. */
  #pacer: Pacer | null = null
  #urgent = false
  #failures = 0
  #pingedAt: number | null = null
  #rttMs = 0

  constructor(url: string, host: { clock: Clock; openSocket: OpenSocket }, listener: SignalListener) {
    this.#url = url
    this.#clock = host.clock
    this.#openSocket = host.openSocket
    this.#listener = listener
    this.#alarm = new Alarm(host.clock)
    this.#connect()
  }

  get connected(): boolean {
    return this.#pacer !== null
  }

  /** While urgent, a dead socket is noticed within 1.5 s and attempts follow each other every second. */
  setUrgent(urgent: boolean): void {
    if (urgent === this.#urgent) return
    this.#urgent = urgent
    if (urgent) this.check()
  }

  /** Tests the socket now, or tries a new one now. */
  check(): void {
    if (this.connected && this.#pingedAt === null) this.#ping()
    else if (!this.#socket) this.#connect()
  }

  send(message: ClientMessage): void {
    if (message.type === 'publish') this.#pacer?.publish(message.topic, JSON.stringify(message))
    else if (this.connected) this.#socket?.send(JSON.stringify(message))
  }

  close(): void {
    this.#alarm.clear()
    this.#drop()
  }

  #connect(): void {
    const startedAt = this.#clock.now()
    const retry = (): void => {
      this.#alarm.set(startedAt + this.#retryMs() - this.#clock.now(), () => this.#connect())
      this.#failures++
      this.#drop()
    }
    this.#alarm.set(this.#patienceMs(), retry)
    const socket: Socket = this.#openSocket(this.#url, {
      opened: () => {
        if (this.#socket !== socket) return
        this.#pacer = new Pacer((text) => socket.send(text), this.#clock)
        this.#ping()
        this.#listener.connected()
      },
      message: (text) => this.#socket === socket && this.#receive(text),
      closed: (frame) => {
        if (this.#socket !== socket) return
        this.refused = frame !== undefined && REFUSAL_CODES.includes(frame.code)
        retry()
        this.#listener.troubled?.()
      },
    })
    this.#socket = socket
  }

  #retryMs(): number {
    return this.#urgent ? RETRY_MS : Math.min(RETRY_MS * 2 ** this.#failures, MAX_RETRY_MS)
  }

  /**
   * With TCP's own first retry, a fresh attempt every two seconds knocks once a second. More would be worse, as
   * Chromium delays new sockets after many have failed. A network may also be slower than the one measured, so
   * every fourth attempt waits longer if none was measured, or once the outage is a long one.
   */
  #patienceMs(): number {
    const patient = this.#failures % 4 === 3 && (this.#rttMs === 0 || this.#failures > 40)
    return Math.max(patient ? PATIENT_ATTEMPT_MS : ATTEMPT_MS, this.#retryMs(), 4 * this.#rttMs)
  }

  #ping(): void {
    const pingedAt = (this.#pingedAt = this.#clock.now())
    const giveUp = (): void => {
      const mayWait = !this.#urgent && this.#clock.now() - pingedAt < BUSY_ANSWER_MS
      if (mayWait && this.#listener.isLineBusy?.()) return this.#alarm.set(GRACE_MS, giveUp)
      // The path may only be slow, so the next socket gets more time.
      this.#rttMs = Math.min(2 * this.#rttMs + GRACE_MS, MAX_ROUND_TRIP_MS)
      this.#drop()
      this.check()
    }
    this.#alarm.set(ANSWER_MS + 2 * this.#rttMs, () => this.#alarm.set(GRACE_MS, giveUp))
    this.send({ type: 'ping' })
  }

  #receive(text: string): void {
    const message = text.length <= MAX_MESSAGE_LENGTH ? parseJson(ServerMessage, text) : null
    if (!message) return
    if (message.type === 'pong' && this.#pingedAt !== null) {
      this.#rttMs = Math.min(Math.max(1, this.#clock.now() - this.#pingedAt), MAX_ROUND_TRIP_MS)
    }
    this.#failures = 0
    this.#pingedAt = null
    this.#alarm.set(this.#urgent ? URGENT_PING_MS : IDLE_PING_MS, () => this.#ping())
    if (this.refused) {
      this.refused = false
      this.#listener.troubled?.()
    }
    if (message.type === 'publish') this.#listener.published(message.topic, message.data)
  }

  /** The listener may call `check` from within, and so start the next attempt. */
  #drop(): void {
    const [socket, pacer] = [this.#socket, this.#pacer]
    this.#socket = null
    this.#pacer = null
    pacer?.close()
    socket?.close()
    if (pacer) this.#listener.disconnected()
  }
}
