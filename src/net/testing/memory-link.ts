import { Link } from '../link/link.ts'

/** Runs `deliver` when a frame would arrive, in order, or never. */
export type Carrier = (deliver: () => void, bytes: number) => void

class MemoryLink extends Link {
  other: MemoryLink | null = null
  readonly #carry: Carrier

  constructor(carry: Carrier) {
    super()
    this.#carry = carry
  }

  protected transmit(bytes: Uint8Array): void {
    const copy = bytes.slice()
    this.#carry(() => this.other?.receive(copy), copy.length)
  }

  protected release(): void {
    this.#carry(() => this.other?.close(), 0)
  }
}

const atOnce: Carrier = (deliver) => queueMicrotask(deliver)

export function memoryLinks(there = atOnce, back = atOnce): [Link, Link] {
  const [near, far] = [new MemoryLink(there), new MemoryLink(back)]
  near.other = far
  far.other = near
  return [near, far]
}
