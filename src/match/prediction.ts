import type { Game } from './game.ts'
import { nextTick, type Position, type Queues } from './next-tick.ts'

/** What is on the screen. */
export interface Shown extends Position {
  /** The state to animate from. */
  readonly previous: unknown
  readonly arrivedAt: number
}

/**
 * Draws ahead: from the last published tick up to the one that this device's clock has reached, with the inputs
 * known so far. It keeps no guess. Whenever anything changes it starts again from the published tick.
 */
export class Prediction {
  readonly #game: Game
  #shown: Shown | null = null
  #basis = ''
  #plains: readonly { readonly state: unknown; readonly plain: string }[] = []

  constructor(game: Game) {
    this.#game = game
  }

  /** A state that proves right stays the same object, so a screen can tell a correction from a confirmation. */
  show(published: Position, reached: number, queues: Queues, now: number): Shown {
    const basis = JSON.stringify([published.tick, reached > published.tick && [reached, queues]])
    if (this.#shown && basis === this.#basis) return this.#shown
    this.#basis = basis
    this.#shown = this.#follow(this.#predict(published, reached, queues), now)
    return this.#shown
  }

  /** Stops short of a result, which only the host may declare. */
  #predict(published: Position, reached: number, queues: Queues): { last: Position; before?: Position } {
    const game = this.#game
    let [guess, last] = [published, published]
    let before: Position | undefined
    while (guess.tick < reached) {
      guess = nextTick(game, guess, queues)
      const state = game.maskPrediction ? game.maskPrediction(last.state, guess.state) : guess.state
      if (state === last.state || game.outcome(state)) break
      before = last
      last = { ...guess, state }
    }
    return { last, ...(before && { before }) }
  }

  #follow({ last, before }: { last: Position; before?: Position }, now: number): Shown {
    const shown = this.#shown
    if (!shown) return { ...last, previous: null, arrivedAt: now }
    // What was drawn ahead of a pause or a result never happened.
    if (last.tick < shown.tick) return { ...last, previous: last.state, arrivedAt: now }
    if (last.tick > shown.tick) {
      const carriesOn = !before || this.#same(before.state, shown.state)
      return { ...last, previous: carriesOn ? shown.state : before.state, arrivedAt: now }
    }
    if (this.#same(last.state, shown.state)) return { ...shown, taken: last.taken }
    return { ...last, previous: before ? before.state : shown.previous, arrivedAt: shown.arrivedAt }
  }

  /** A masked guess can have the encoding of the result that it hides, as when a monster covers the last player. */
  #same(one: unknown, other: unknown): boolean {
    return one === other || this.#plain(one) === this.#plain(other)
  }

  /** The state on the screen is compared again and again. */
  #plain(state: unknown): string {
    const known = this.#plains.find((each) => each.state === state)
    if (known) return known.plain
    const plain = JSON.stringify([this.#game.encode(state), this.#game.outcome(state)])
    this.#plains = [{ state, plain }, ...this.#plains.slice(0, 3)]
    return plain
  }
}
