/** HarmonyOS's listeners: a function counts once, and is called later, never inside the call that caused the event. */
export class Emitter<Event> {
  readonly #listeners = new Set<(event: Event) => void>()

  get size(): number {
    return this.#listeners.size
  }

  has(listener: (event: Event) => void): boolean {
    return this.#listeners.has(listener)
  }

  add(listener: (event: Event) => void): void {
    this.#listeners.add(listener)
  }

  /** Without a listener, removes all. */
  remove(listener?: (event: Event) => void): void {
    if (listener) this.#listeners.delete(listener)
    else this.#listeners.clear()
  }

  /** Each listener gets a copy of its own. */
  emit(event: Event): void {
    for (const listener of this.#listeners) {
      queueMicrotask(() => {
        try {
          if (this.#listeners.has(listener)) listener(structuredClone(event))
        } catch (error) {
          console.error('A listener threw', error)
        }
      })
    }
  }
}
