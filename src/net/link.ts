/** No frame on any link is larger, so that every browser's data channel carries it. */
export const MAX_FRAME_BYTES = 16 * 1024

export interface LinkListener {
  frame(bytes: Uint8Array): void
  closed(): void
}

/**
 * Carries frames to one other device, in order, and may die at any time.
 * Whoever is handed a link must `listen` before yielding to the event loop.
 */
export abstract class Link {
  #listener: LinkListener | null = null
  #closed = false

  listen(listener: LinkListener): void {
    this.#listener = listener
  }

  /** Does nothing once the link is closed. */
  send(bytes: Uint8Array): void {
    if (!this.#closed) this.transmit(bytes)
  }

  /** Tells the listener exactly once, whichever end closed first. */
  close(): void {
    if (this.#closed) return
    this.#closed = true
    this.release()
    this.#listener?.closed()
  }

  protected receive(bytes: Uint8Array): void {
    if (!this.#closed) this.#listener?.frame(bytes)
  }

  protected abstract transmit(bytes: Uint8Array): void
  protected abstract release(): void
}
