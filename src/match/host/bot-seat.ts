import type { Bot, Json, Seat } from '../game.ts'

/** Asks a bot about each state once, and passes on the answers that come in time. */
export class BotSeat {
  readonly #seat: Seat
  readonly #bot: Bot
  readonly #send: (input: Json) => void
  readonly #fail: (cause: unknown) => void
  #asked: { readonly tick: number; readonly thinking: AbortController } | null = null

  constructor(seat: Seat, bot: Bot, send: (input: Json) => void, fail: (cause: unknown) => void) {
    this.#seat = seat
    this.#bot = bot
    this.#send = send
    this.#fail = fail
  }

  show(tick: number, state: () => unknown): void {
    if (tick === this.#asked?.tick) return
    this.halt()
    const thinking = new AbortController()
    this.#asked = { tick, thinking }
    const { signal } = thinking
    Promise.resolve(this.#bot(state(), this.#seat, signal)).then(
      (input) => input === null || signal.aborted || this.#send(input),
      (cause: unknown) => signal.aborted || this.#fail(cause),
    )
  }

  halt(): void {
    this.#asked?.thinking.abort()
    this.#asked = null
  }
}
