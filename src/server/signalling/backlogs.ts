import { MAX_ADDRESS_BACKLOG_BYTES, MAX_BACKLOG_BYTES, MAX_TOTAL_BACKLOG_BYTES } from './limits.ts'

/** Whose budget was spent: the socket's, its address's or the process's. They label `/metrics`. */
export const BACKLOG_CAUSES = ['slow', 'address_backlog', 'total_backlog'] as const
export type BacklogCause = (typeof BACKLOG_CAUSES)[number]

interface AddressBacklog<Reader> {
  bytes: number
  readonly readers: Map<Reader, number>
}

/**
 * Counts the bytes that wait for each reader, and keeps them within the budgets. It cuts off whoever holds the most,
 * which need not be the one whose message spent the budget, so a slow reader outlasts a hog beside it.
 */
export class Backlogs<Reader extends { readonly address: string }> {
  /** Holds only those that are behind. */
  readonly #addresses = new Map<string, AddressBacklog<Reader>>()
  readonly #cutOff: (reader: Reader, cause: BacklogCause) => void
  #bytes = 0

  constructor(cutOff: (reader: Reader, cause: BacklogCause) => void) {
    this.#cutOff = cutOff
  }

  get bytes(): number {
    return this.#bytes
  }

  add(reader: Reader, bytes: number): void {
    const address = this.#addresses.get(reader.address) ?? { bytes: 0, readers: new Map<Reader, number>() }
    const held = (address.readers.get(reader) ?? 0) + bytes
    this.#addresses.set(reader.address, address)
    address.readers.set(reader, held)
    address.bytes += bytes
    this.#bytes += bytes

    if (held > MAX_BACKLOG_BYTES) this.#evict(reader, 'slow')
    while (address.bytes > MAX_ADDRESS_BACKLOG_BYTES) this.#evictLargest(address, 'address_backlog')
    while (this.#bytes > MAX_TOTAL_BACKLOG_BYTES) {
      const largest = [...this.#addresses.values()].reduce((a, b) => (b.bytes > a.bytes ? b : a))
      this.#evictLargest(largest, 'total_backlog')
    }
  }

  /** Gives back that much, or all that the reader holds. Does nothing for one that was cut off. */
  release(reader: Reader, bytes = Infinity): void {
    const address = this.#addresses.get(reader.address)
    const held = address?.readers.get(reader)
    if (!address || held === undefined) return
    const released = Math.min(bytes, held)
    address.bytes -= released
    this.#bytes -= released
    if (released < held) address.readers.set(reader, held - released)
    else address.readers.delete(reader)
    if (address.readers.size === 0) this.#addresses.delete(reader.address)
  }

  #evictLargest({ readers }: AddressBacklog<Reader>, cause: BacklogCause): void {
    const [largest] = [...readers].reduce((a, b) => (b[1] > a[1] ? b : a))
    this.#evict(largest, cause)
  }

  #evict(reader: Reader, cause: BacklogCause): void {
    this.release(reader)
    this.#cutOff(reader, cause)
  }
}
