/** No frame on any link is larger, so that every browser's data channel carries it. */
export const MAX_FRAME_BYTES = 16 * 1024

/** Of the random id by which each end of a link knows the other. */
export const ENDPOINT_BYTES = 8

/** Nobody listens only while a link is handed over, and then the other end has sent no more than its hello. */
const MAX_EARLY_FRAMES = 4

export interface LinkListener {
  frame(bytes: Uint8Array): void
  closed(): void
}

/**
 * Carries frames to one other device, in order, and may die at any time.
 */
export abstract class Link {
  #listener: LinkListener | null = null
  #closed = false
  readonly #early: Uint8Array[] = []

  get closed(): boolean {
    return this.#closed
  }

  /** What arrived before anyone listened is delivered now, within this call. */
  listen(listener: LinkListener): void {
    this.#listener = listener
    if (this.#closed) listener.closed()
    for (const bytes of this.#early.splice(0)) this.receive(bytes)
  }

  /** Does nothing once the link is closed. A `bulk` frame is one of many, and nobody waits for it alone. */
  send(bytes: Uint8Array, bulk = false): void {
    if (!this.#closed) this.transmit(bytes, bulk)
  }

  /** Tells the listener exactly once, whichever end closed first. */
  close(): void {
    if (this.#closed) return
    this.#closed = true
    this.release()
    this.#listener?.closed()
  }

  protected receive(bytes: Uint8Array): void {
    if (this.#closed) return
    if (this.#listener) this.#listener.frame(bytes)
    else if (this.#early.push(bytes) > MAX_EARLY_FRAMES) this.close()
  }

  protected abstract transmit(bytes: Uint8Array, bulk: boolean): void
  protected abstract release(): void
}
