import type { Cancel } from '../base/clock.ts'
import { Listeners } from '../base/listeners.ts'

type Listener<Event> = (event: Event) => void

/**
 * `Listeners` with HarmonyOS's rules: a function counts once, gets its own copy of the event,
 * and is called later, never inside the call that caused the event.
 */
export class Emitter<Event> {
  readonly #listeners = new Listeners<Event>()
  /** HarmonyOS's `off` names the function, so this finds its subscription. */
  readonly #cancels = new Map<Listener<Event>, Cancel>()

  get size(): number {
    return this.#cancels.size
  }

  has(listener: Listener<Event>): boolean {
    return this.#cancels.has(listener)
  }

  add(listener: Listener<Event>): void {
    if (this.has(listener)) return
    const cancel = this.#listeners.add((event) => queueMicrotask(() => this.#deliver(listener, event)))
    this.#cancels.set(listener, cancel)
  }

  /** Without a listener, removes all. */
  remove(listener?: Listener<Event>): void {
    for (const removed of listener ? [listener] : this.#cancels.keys()) {
      this.#cancels.get(removed)?.()
      this.#cancels.delete(removed)
    }
  }

  emit(event: Event): void {
    this.#listeners.emit(event)
  }

  /** Runs after `Listeners.emit` has returned, so it must catch errors itself. */
  #deliver(listener: Listener<Event>, event: Event): void {
    try {
      if (this.has(listener)) listener(structuredClone(event))
    } catch (error) {
      console.error('A listener threw', error)
    }
  }
}
