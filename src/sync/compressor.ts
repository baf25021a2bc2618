import * as decoding from 'lib0/decoding'
import * as encoding from 'lib0/encoding'

/** Larger updates go as they are. The limit bounds the search, and what a peer can make us unpack. */
export const MAX_PACKED_BYTES = 2048
const WINDOW_BYTES = 2048
/** A shorter copy would take more bytes to describe than it saves. */
const SHORTEST_COPY = 4
const HASH_BITS = 10
/** How many earlier places with the same hash are tried. */
const MAX_TRIES = 8
/** A copy this long is taken without looking for a longer one. */
const GOOD_COPY = 32

/**
 * Packs each update of a stream as its difference from the last few: a game's tick is mostly the tick before.
 * Both ends keep the stream's last bytes, so they must see the same updates in the same order.
 *
 * A packed update alternates new bytes (a length, then the bytes) and copies (a length, then where in the window).
 */
export class Compressor {
  /** The window ends at `#end`, and the present update follows it. */
  readonly #history = new Uint8Array(WINDOW_BYTES + 2 * MAX_PACKED_BYTES)
  #end = 0
  /** The place in the stream of the history's first byte. */
  #start = 0
  /** Places in the stream, modulo 2^16: the latest with each hash, and for each place the one before. Mere hints. */
  #places: { readonly latest: Uint16Array; readonly earlier: Uint16Array } | undefined
  #lastDistance = 0

  pack(encoder: encoding.Encoder, update: Uint8Array): void {
    const [first, begin] = this.#makeRoom()
    const [history, end] = [this.#history, begin + update.length]
    const { latest, earlier } = (this.#places ??= {
      latest: new Uint16Array(1 << HASH_BITS),
      earlier: new Uint16Array(WINDOW_BYTES),
    })
    history.set(update, begin)
    const lengthOfCopy = (from: number, at: number): number => {
      const limit = from < first ? 0 : Math.min(begin - from, end - at)
      let length = 0
      while (length < limit && history[from + length] === history[at + length]) length++
      return length
    }

    let written = begin
    for (let at = begin; at + SHORTEST_COPY <= end;) {
      // After a few changed bytes, the last copy mostly goes on.
      let from = at - this.#lastDistance
      let length = lengthOfCopy(from, at)
      let place = latest[hashAt(history, at)] ?? 0
      for (
        let tries = 0;
        tries < MAX_TRIES && length < GOOD_COPY;
        tries++, place = earlier[place % WINDOW_BYTES] ?? 0
      ) {
        const candidate = at - ((this.#start + at - place) & 0xffff)
        if (candidate < first) break
        const found = lengthOfCopy(candidate, at)
        if (found > length) [from, length] = [candidate, found]
      }
      if (length < SHORTEST_COPY) {
        at++
        continue
      }
      encoding.writeVarUint8Array(encoder, history.subarray(written, at))
      encoding.writeVarUint(encoder, length)
      encoding.writeVarUint(encoder, from - first)
      this.#lastDistance = at - from
      written = at += length
    }
    if (written < end) encoding.writeVarUint8Array(encoder, history.subarray(written, end))

    for (let at = begin; at + SHORTEST_COPY <= end; at++) {
      const [hash, place] = [hashAt(history, at), (this.#start + at) & 0xffff]
      earlier[place % WINDOW_BYTES] = latest[hash] ?? 0
      latest[hash] = place
    }
    this.#end = end
  }

  /** Reads to the end of the message. Throws if that is malformed. */
  unpack(decoder: decoding.Decoder): Uint8Array {
    const [first, begin] = this.#makeRoom()
    const window = this.#history.subarray(first, begin)
    let end = begin
    for (let copies = false; decoding.hasContent(decoder); copies = !copies) {
      const length = decoding.readVarUint(decoder)
      const [source, from] = copies ? [window, decoding.readVarUint(decoder)] : [decoder.arr, decoder.pos]
      // Negated, so that a length too long to be a number fails too.
      if (!(from + length <= source.length && end - begin + length <= MAX_PACKED_BYTES)) {
        throw new RangeError('A packed update is out of bounds')
      }
      this.#history.set(source.subarray(from, from + length), end)
      end += length
      if (!copies) decoder.pos += length
    }
    this.#end = end
    return this.#history.slice(begin, end)
  }

  /** Returns where the window starts and ends. */
  #makeRoom(): [number, number] {
    if (this.#end + MAX_PACKED_BYTES > this.#history.length) {
      this.#history.copyWithin(0, this.#end - WINDOW_BYTES, this.#end)
      this.#start = (this.#start + this.#end - WINDOW_BYTES) & 0xffff
      this.#end = WINDOW_BYTES
    }
    return [Math.max(0, this.#end - WINDOW_BYTES), this.#end]
  }
}

function hashAt(bytes: Uint8Array, at: number): number {
  const word =
    (bytes[at] ?? 0) |
    ((bytes[at + 1] ?? 0) << 8) |
    ((bytes[at + 2] ?? 0) << 16) |
    ((bytes[at + 3] ?? 0) << 24)
  return Math.imul(word, 0x9e3779b1) >>> (32 - HASH_BITS)
}
