import { MIN_CHUNK_BYTES } from './send-window.ts'

/** What one channel may hold of unfinished messages, over all its lanes. No message can be larger. */
export const MEMBER_BUDGET_BYTES = 64 * 1024 * 1024
export const STRANGER_BUDGET_BYTES = 1024 * 1024

interface Unfinished {
  readonly chunks: Uint8Array[]
  cost: number
}

/** Joins the chunks of each lane into messages, within one budget. */
export class Reassembly {
  readonly #budgetBytes: number
  readonly #lanes = new Map<number, Unfinished>()
  #cost = 0

  constructor(budgetBytes: number) {
    this.#budgetBytes = budgetBytes
  }

  get empty(): boolean {
    return this.#lanes.size === 0
  }

  /** Keeps a chunk that more will follow. Throws if that breaks the budget. */
  hold(lane: number, chunk: Uint8Array): void {
    // Even an empty chunk takes memory, and no sender cuts smaller ones than this.
    const cost = Math.max(chunk.length, MIN_CHUNK_BYTES)
    this.#check(cost)
    const unfinished = this.#lanes.get(lane) ?? { chunks: [], cost: 0 }
    unfinished.chunks.push(chunk)
    unfinished.cost += cost
    this.#cost += cost
    this.#lanes.set(lane, unfinished)
  }

  /** Returns the message that ends with this chunk. Throws if that breaks the budget. */
  finish(lane: number, chunk: Uint8Array): Uint8Array {
    const unfinished = this.#lanes.get(lane)
    if (!unfinished) return chunk
    this.#check(chunk.length)
    this.#lanes.delete(lane)
    this.#cost -= unfinished.cost
    // Spreading the chunks into one call would overflow the stack when they are many.
    const { chunks } = unfinished
    chunks.push(chunk)
    const message = new Uint8Array(chunks.reduce((sum, { length }) => sum + length, 0))
    let offset = 0
    for (const each of chunks) {
      message.set(each, offset)
      offset += each.length
    }
    return message
  }

  #check(cost: number): void {
    if (this.#cost + cost > this.#budgetBytes) {
      throw new RangeError(`Unfinished messages are over the budget of ${this.#budgetBytes} bytes`)
    }
  }
}
