import * as decoding from 'lib0/decoding'
import * as encoding from 'lib0/encoding'

/** Larger updates go as they are. The limit bounds the search, and what a peer can make us unpack. */
export const MAX_PACKED_BYTES = 2048
const WINDOW_BYTES = 2048
/** A shorter copy would take more bytes to describe than it saves. */
const SHORTEST_COPY = 4

/**
 * Packs each update of a stream as its difference from the last few: a game's tick is mostly the tick before.
 * Both ends keep the stream's last bytes, so they must see the same updates in the same order.
 *
 * A packed update alternates new bytes (a length, then the bytes) and copies (a length, then where in the window).
 */
export class Compressor {
  #window = new Uint8Array()

  pack(encoder: encoding.Encoder, update: Uint8Array): void {
    let written = 0
    for (let at = 0; at < update.length;) {
      const { from, length } = longestCopy(this.#window, update, at)
      if (length < SHORTEST_COPY) {
        at++
        continue
      }
      encoding.writeVarUint8Array(encoder, update.subarray(written, at))
      encoding.writeVarUint(encoder, length)
      encoding.writeVarUint(encoder, from)
      written = at += length
    }
    if (written < update.length) encoding.writeVarUint8Array(encoder, update.subarray(written))
    this.#remember(update)
  }

  /** Reads to the end of the message. Throws if that is malformed. */
  unpack(decoder: decoding.Decoder): Uint8Array {
    const update = new Uint8Array(MAX_PACKED_BYTES)
    let end = 0
    for (let copies = false; decoding.hasContent(decoder); copies = !copies) {
      const length = decoding.readVarUint(decoder)
      const [source, from] = copies
        ? [this.#window, decoding.readVarUint(decoder)]
        : [decoder.arr, decoder.pos]
      // Negated, so that a length too long to be a number fails too.
      if (!(from + length <= source.length && end + length <= MAX_PACKED_BYTES)) {
        throw new RangeError('A packed update is out of bounds')
      }
      update.set(source.subarray(from, from + length), end)
      end += length
      if (!copies) decoder.pos += length
    }
    this.#remember(update.subarray(0, end))
    return update.subarray(0, end)
  }

  #remember(update: Uint8Array): void {
    const kept = this.#window.subarray(Math.max(0, this.#window.length + update.length - WINDOW_BYTES))
    this.#window = new Uint8Array(kept.length + update.length)
    this.#window.set(kept)
    this.#window.set(update, kept.length)
  }
}

function longestCopy(window: Uint8Array, update: Uint8Array, at: number): { from: number; length: number } {
  const best = { from: 0, length: 0 }
  const first = update[at] ?? 0
  for (let from = window.indexOf(first); from >= 0; from = window.indexOf(first, from + 1)) {
    const limit = Math.min(window.length - from, update.length - at)
    if (limit <= best.length) break
    // Most places fail here, at the byte that a longer copy would need.
    if (window[from + best.length] !== update[at + best.length]) continue
    let length = 1
    while (length < limit && window[from + length] === update[at + length]) length++
    if (length > best.length) Object.assign(best, { from, length })
  }
  return best
}
