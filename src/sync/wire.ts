import * as decoding from 'lib0/decoding'
import * as encoding from 'lib0/encoding'
import { decodeUtf8, encodeUtf8 } from 'lib0/string'
import type { Channel } from '../net/link/channel.ts'
import type { StateVector } from '../store/types.ts'
import { MAX_PACKED_BYTES, Compressor } from './compressor.ts'
import { EMPTY_VECTOR, readDelta, writeDelta } from './state-vector.ts'

/** Every message carries its sender's state vector. For `live` it is the one from just before the update. */
export type SyncMessage = {
  readonly vector: StateVector
  /** The sender does not offer what the vector stands for, so it is not to be pulled unasked. */
  readonly withheld?: boolean
} & (
  | { readonly kind: 'live' | 'diff'; readonly update: Uint8Array }
  | { readonly kind: 'ask' | 'answer'; readonly question: number }
  | { readonly kind: 'state' | 'pull' | 'absent' }
)

const KINDS = ['live', 'diff', 'ask', 'answer', 'state', 'pull', 'absent'] as const

// A message starts with `4 * kind`, plus these.
const WITHHELD = 1
const PACKED = 2

/** What both ends remember of a lane, which loses nothing and keeps its order. */
interface Stream {
  vector: StateVector
  readonly compressor: Compressor
}

/** Sync messages on one channel. Each store has a lane, whose first message is the store's name. */
export class SyncWire {
  static readonly #wires = new WeakMap<Channel, SyncWire>()
  readonly #channel: Channel
  readonly #sending = new Map<string, Stream & { readonly lane: number }>()
  readonly #receiving = new Map<number, Stream & { readonly store: string }>()

  static of(channel: Channel): SyncWire {
    const wire = SyncWire.#wires.get(channel) ?? new SyncWire(channel)
    SyncWire.#wires.set(channel, wire)
    return wire
  }

  private constructor(channel: Channel) {
    this.#channel = channel
  }

  send(store: string, message: SyncMessage): void {
    let stream = this.#sending.get(store)
    if (!stream) {
      stream = { lane: this.#sending.size + 1, vector: EMPTY_VECTOR, compressor: new Compressor() }
      this.#sending.set(store, stream)
      this.#channel.send(stream.lane, encodeUtf8(store))
    }
    const encoder = encoding.createEncoder()
    const packed = message.kind === 'live' && message.update.length <= MAX_PACKED_BYTES
    const flags = (message.withheld ? WITHHELD : 0) + (packed ? PACKED : 0)
    encoding.writeVarUint(encoder, 4 * KINDS.indexOf(message.kind) + flags)
    writeDelta(encoder, stream.vector, message.vector)
    stream.vector = message.vector
    if (packed) stream.compressor.pack(encoder, message.update)
    else if ('update' in message) encoding.writeUint8Array(encoder, message.update)
    if ('question' in message) encoding.writeVarUint(encoder, message.question)
    this.#channel.send(stream.lane, encoding.toUint8Array(encoder))
  }

  /** Null for the message that names a lane. Throws on a malformed message. */
  receive(lane: number, bytes: Uint8Array): { store: string; message: SyncMessage } | null {
    const stream = this.#receiving.get(lane)
    if (!stream) {
      this.#receiving.set(lane, {
        store: decodeUtf8(bytes),
        vector: EMPTY_VECTOR,
        compressor: new Compressor(),
      })
      return null
    }
    const decoder = decoding.createDecoder(bytes)
    const header = decoding.readVarUint(decoder)
    const [kind, withheld] = [KINDS[Math.floor(header / 4)], (header & WITHHELD) !== 0]
    if (!kind) throw new RangeError('Unknown kind of sync message')
    const vector = readDelta(decoder, stream.vector)
    stream.vector = vector
    const { store } = stream
    if (kind === 'live' || kind === 'diff') {
      const update =
        header & PACKED ? stream.compressor.unpack(decoder) : decoding.readTailAsUint8Array(decoder)
      return { store, message: { kind, vector, withheld, update } }
    }
    if (kind === 'ask' || kind === 'answer') {
      return { store, message: { kind, vector, withheld, question: decoding.readVarUint(decoder) } }
    }
    return { store, message: { kind, vector, withheld } }
  }
}
