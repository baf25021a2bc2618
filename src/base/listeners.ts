import type { Cancel } from './clock.ts'

/** Callbacks that cannot disturb their caller or each other. */
export class Listeners<Event = void> {
  /** Wrapped, so that one function added twice is two subscriptions. */
  readonly #subscriptions = new Set<{ listener: (event: Event) => void }>()

  /** Bound, so that it can serve as a `subscribe` method. */
  readonly add = (listener: (event: Event) => void): Cancel => {
    const subscription = { listener }
    this.#subscriptions.add(subscription)
    return () => void this.#subscriptions.delete(subscription)
  }

  emit(event: Event): void {
    for (const subscription of Array.from(this.#subscriptions)) {
      try {
        if (this.#subscriptions.has(subscription)) subscription.listener(event)
      } catch (error) {
        console.error('A listener threw', error)
      }
    }
  }
}
