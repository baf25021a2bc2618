/**
 * The deleted keys that a generation starts with. They are never dropped, or a device that was away would bring a
 * deleted value back. So they are packed, at about nine bytes each, and searched in place.
 *
 * The pack lists the devices, then the authors as (device, client), then blocks of entries in key order. An entry is how
 * much of the key before it repeats, the rest of its key, its stamp less the one before, and its author's number.
 */
import * as decoding from 'lib0/decoding'
import * as encoding from 'lib0/encoding'
import { checkKey } from '../limits.ts'
import { clientOf, deviceOf, type Version } from './shelves.ts'

const BLOCK_ENTRIES = 16

export interface Tombstone extends Version {
  readonly key: string
}

export function packTombstones(tombstones: Tombstone[]): Uint8Array {
  tombstones.sort((a, b) => (a.key < b.key ? -1 : 1))
  const authors = numbered(tombstones.map(({ author }) => author))
  const devices = numbered(Array.from(authors.keys(), deviceOf))
  return encoding.encode((pack) => {
    encoding.writeVarUint(pack, devices.size)
    for (const device of devices.keys()) encoding.writeVarString(pack, device)
    encoding.writeVarUint(pack, authors.size)
    for (const author of authors.keys()) {
      encoding.writeVarUint(pack, devices.get(deviceOf(author)) ?? 0)
      encoding.writeVarUint(pack, clientOf(author))
    }
    for (let first = 0; first < tombstones.length; first += BLOCK_ENTRIES) {
      encoding.writeVarUint8Array(pack, packBlock(tombstones.slice(first, first + BLOCK_ENTRIES), authors))
    }
  })
}

function numbered(names: readonly string[]): Map<string, number> {
  return new Map(Array.from(new Set(names), (name, number) => [name, number]))
}

function packBlock(entries: readonly Tombstone[], authors: ReadonlyMap<string, number>): Uint8Array {
  return encoding.encode((block) => {
    let before = { key: '', stamp: 0 }
    for (const entry of entries) {
      const shared = sharedLength(before.key, entry.key)
      encoding.writeVarUint(block, shared)
      encoding.writeVarString(block, entry.key.slice(shared))
      encoding.writeVarInt(block, entry.stamp - before.stamp)
      encoding.writeVarUint(block, authors.get(entry.author) ?? 0)
      before = entry
    }
  })
}

/** Never ends inside a surrogate pair, since UTF-8 cannot carry half of one. */
function sharedLength(a: string, b: string): number {
  let length = 0
  while (length < a.length && a[length] === b[length]) length++
  return (b.codePointAt(length - 1) ?? 0) > 0xffff ? length - 1 : length
}

export class Tombstones {
  readonly #pack: Uint8Array
  readonly #authors: string[] = []
  /** Where each block starts in the pack. */
  readonly #blocks: number[] = []

  /** Throws if the pack's lists are malformed. `check` reads the entries. */
  constructor(pack: Uint8Array = packTombstones([])) {
    this.#pack = pack
    const decoder = decoding.createDecoder(pack)
    const devices: string[] = []
    for (let left = decoding.readVarUint(decoder); left > 0; left--)
      devices.push(decoding.readVarString(decoder))
    for (let left = decoding.readVarUint(decoder); left > 0; left--) {
      const [device, client] = [devices[decoding.readVarUint(decoder)], decoding.readVarUint(decoder)]
      if (device === undefined || !Number.isSafeInteger(client + 1))
        throw new Error('a tombstone has no author')
      this.#authors.push(`${device}:${client}`)
    }
    while (decoder.pos < pack.length) {
      this.#blocks.push(decoder.pos)
      const length = decoding.readVarUint(decoder)
      decoder.pos += length
    }
    if (decoder.pos !== pack.length) throw new Error('the tombstones are cut off')
  }

  get bytes(): number {
    return this.#pack.length
  }

  check(): void {
    let last = ''
    for (const block of this.#blocks.keys()) {
      const entries = [...this.#entriesOf(block)]
      if (entries.length === 0) throw new Error('a block of tombstones is empty')
      for (const { key, stamp, author } of entries) {
        checkKey(key)
        if (key <= last) throw new Error('the tombstones are out of order')
        if (!author || !Number.isSafeInteger(stamp) || stamp < 0) throw new Error('a tombstone is malformed')
        last = key
      }
    }
  }

  find(key: string): Tombstone | undefined {
    if (this.#blocks.length === 0) return undefined
    let [low, high] = [0, this.#blocks.length - 1]
    while (low < high) {
      const middle = (low + high + 1) >> 1
      const [first] = this.#entriesOf(middle)
      if (first && first.key <= key) low = middle
      else high = middle - 1
    }
    for (const entry of this.#entriesOf(low))
      if (entry.key >= key) return entry.key === key ? entry : undefined
    return undefined
  }

  *[Symbol.iterator](): Generator<Tombstone> {
    for (const block of this.#blocks.keys()) yield* this.#entriesOf(block)
  }

  *#entriesOf(block: number): Generator<Tombstone> {
    const decoder = decoding.createDecoder(this.#pack)
    decoder.pos = this.#blocks[block] ?? 0
    const end = decoding.readVarUint(decoder) + decoder.pos
    let [key, stamp] = ['', 0]
    while (decoder.pos < end) {
      key = key.slice(0, decoding.readVarUint(decoder)) + decoding.readVarString(decoder)
      stamp += decoding.readVarInt(decoder)
      yield { key, stamp, author: this.#authors[decoding.readVarUint(decoder)] ?? '' }
    }
  }
}
