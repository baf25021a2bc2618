import type { Bot, Json } from './game.ts'

/** Asks the bot in seat B about each state once, and passes on the answers that come in time. */
export class BotSeat {
  readonly #bot: Bot
  readonly #send: (input: Json) => void
  readonly #fail: (cause: unknown) => void
  #asked: { readonly tick: number; readonly thinking: AbortController } | null = null

  constructor(bot: Bot, send: (input: Json) => void, fail: (cause: unknown) => void) {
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
    Promise.resolve(this.#bot(state(), 'B', signal)).then(
      (input) => input === null || signal.aborted || this.#send(input),
      (cause: unknown) => signal.aborted || this.#fail(cause),
    )
  }

  halt(): void {
    this.#asked?.thinking.abort()
    this.#asked = null
  }
}
