import type { Clock } from '../../base/clock.ts'
import type { Bot, Game, Json, Seat } from '../game.ts'
import { checkStorable } from '../validate.ts'

interface BotSeatOptions {
  readonly game: Game
  readonly seat: Seat
  readonly bot: Bot
  readonly clock: Clock
  readonly send: (input: Json) => void
  readonly fail: (cause: unknown) => void
}

/** Asks a bot about each state once, and passes on the answers that come in time. */
export class BotSeat {
  readonly #options: BotSeatOptions
  #asked: { readonly about: number | string; readonly thinking: AbortController } | null = null

  constructor(options: BotSeatOptions) {
    if (typeof options.bot !== 'function') throw new TypeError('its createBot must return a function')
    this.#options = options
  }

  show(tick: number, state: () => unknown): void {
    const { game, fail } = this.#options
    // With no clock even an answer that the rules ignore is a tick, and must not bring the same question again.
    const about = game.tickMs ? tick : JSON.stringify(game.encode(state()))
    if (about === this.#asked?.about) return
    this.halt()
    const thinking = new AbortController()
    this.#asked = { about, thinking }
    this.#ask(state(), thinking.signal).catch((cause: unknown) => thinking.signal.aborted || fail(cause))
  }

  halt(): void {
    this.#asked?.thinking.abort()
    this.#asked = null
  }

  async #ask(state: unknown, signal: AbortSignal): Promise<void> {
    const { game, seat, bot, clock, send } = this.#options
    const input = (await bot(state, seat, signal)) ?? null
    if (input === null) return
    checkStorable(game.input, input, 'BAD_INPUT')
    // Bots that answer each other at once would leave the page no time to draw.
    if (!game.tickMs) await new Promise<void>((resolve) => clock.after(0, resolve))
    if (!signal.aborted) send(input)
  }
}
