import * as decoding from 'lib0/decoding'
import * as encoding from 'lib0/encoding'
import { decodeUtf8, encodeUtf8 } from 'lib0/string'
import type { Channel } from '../net/link/channel.ts'
import {
  compareGenerations,
  FIRST_GENERATION,
  readGeneration,
  writeGeneration,
} from '../store/document/generation.ts'
import type { Generation, StateVector } from '../store/types.ts'
import { Compressor, MAX_PACKED_BYTES } from './compressor.ts'
import { MESSAGE_LANE } from './reserved.ts'
import { EMPTY_VECTOR, readDelta, writeDelta } from './state-vector.ts'

/** How much of a store a replica holds. */
interface Position {
  readonly generation: Generation
  readonly vector: StateVector
}

/** A place within a transfer, which is named by the hash of its bytes. */
export interface Offset {
  readonly id: string
  readonly offset: number
}

/** The answer to the pull with that number: a diff within one generation, or else the whole document. */
export interface Reply {
  readonly kind: 'diff' | 'whole'
  readonly request: number
  readonly update: Uint8Array
  /** Present if `update` is only one part of the answer. */
  readonly part?: Offset & { readonly total: number }
}

export type SyncBody =
  | Reply
  | { readonly kind: 'live'; readonly update: Uint8Array }
  | { readonly kind: 'pull'; readonly request: number; readonly resume?: Offset }
  /** No more parts of the answer to that pull will come. */
  | { readonly kind: 'stopped'; readonly request: number }
  /** A sender that is `closing` pulls nothing more, so it must be pulled even from a later generation. */
  | { readonly kind: 'ask'; readonly question: number; readonly closing?: boolean }
  | { readonly kind: 'answer'; readonly question: number }
  /** `keep` asks whether all that the receiver holds is on its disk. The answer is `kept` or `unkept`. */
  | { readonly kind: 'keep' | 'kept' | 'unkept'; readonly question: number }
  /** The sender holds all that the receiver held at `met`, although it is of a later generation. */
  | { readonly kind: 'met'; readonly met: Position }
  | { readonly kind: 'state' | 'absent' }

/** Every message carries its sender's position. For `live` it is the one from just before the update. */
export type SyncMessage = Position &
  SyncBody & {
    /** The sender does not offer what the vector stands for, so it is not to be pulled unasked. */
    readonly withheld?: boolean
  }

export const ABSENT: SyncMessage = { kind: 'absent', generation: FIRST_GENERATION, vector: EMPTY_VECTOR }

const KINDS = [
  'live',
  'diff',
  'ask',
  'answer',
  'state',
  'pull',
  'absent',
  'whole',
  'met',
  'keep',
  'kept',
  'unkept',
  'stopped',
] as const

// A message starts with `8 * kind`, plus these.
const WITHHELD = 1
/** A live update is packed, a reply is a part, a pull resumes, or an asker is closing. */
const VARIANT = 2
const NEW_GENERATION = 4

const MAX_NAME_BYTES = 1024
/** Over all the lanes of a channel. A store of format 1 has two for every open that wrote to it. */
const MAX_VECTOR_ENTRIES = 1_000_000

/** What both ends remember of a lane, which loses nothing and keeps its order. */
interface Stream {
  generation: Generation
  vector: StateVector
  compressor?: Compressor
}

/** Sync messages on one channel. Each store has a lane, whose first message is the store's name. */
export class SyncWire {
  static readonly #wires = new WeakMap<Channel, SyncWire>()
  readonly #channel: Channel
  readonly #sending = new Map<string, Stream & { readonly lane: number }>()
  readonly #receiving = new Map<number, Stream & { readonly store: string }>()
  #vectorEntries = 0

  static of(channel: Channel): SyncWire {
    let wire = SyncWire.#wires.get(channel)
    if (!wire) SyncWire.#wires.set(channel, (wire = new SyncWire(channel)))
    return wire
  }

  private constructor(channel: Channel) {
    this.#channel = channel
  }

  isBackedUp(store: string): boolean {
    return this.#channel.isBackedUp(this.#streamOf(store).lane)
  }

  whenClear(store: string, action: () => void): void {
    this.#channel.whenClear(this.#streamOf(store).lane, action)
  }

  send(store: string, message: SyncMessage): void {
    const stream = this.#streamOf(store)
    const { kind, generation, vector, withheld } = message
    const isNew = compareGenerations(generation, stream.generation) !== 0
    const encoder = encoding.createEncoder()
    const flags =
      (withheld ? WITHHELD : 0) + (isVariant(message) ? VARIANT : 0) + (isNew ? NEW_GENERATION : 0)
    encoding.writeVarUint(encoder, 8 * KINDS.indexOf(kind) + flags)
    if (isNew) writeGeneration(encoder, generation)
    writeDelta(encoder, isNew ? EMPTY_VECTOR : stream.vector, vector)
    stream.generation = generation
    stream.vector = vector
    writeBody(encoder, message, stream)
    this.#channel.send(stream.lane, encoding.toUint8Array(encoder))
  }

  /** Null for the message that names a lane. Throws on a malformed message. */
  receive(lane: number, bytes: Uint8Array): { store: string; message: SyncMessage } | null {
    const stream = this.#receiving.get(lane)
    if (!stream) {
      if (bytes.length > MAX_NAME_BYTES) throw new RangeError("A store's name is too long")
      this.#receiving.set(lane, {
        store: decodeUtf8(bytes),
        generation: FIRST_GENERATION,
        vector: EMPTY_VECTOR,
      })
      return null
    }
    const decoder = decoding.createDecoder(bytes)
    const header = decoding.readVarUint(decoder)
    const kind = KINDS[Math.floor(header / 8)]
    if (!kind) throw new RangeError('Unknown kind of sync message')
    const generation = header & NEW_GENERATION ? readGeneration(decoder) : stream.generation
    const vector = readDelta(decoder, header & NEW_GENERATION ? EMPTY_VECTOR : stream.vector)
    this.#vectorEntries += vector.size - stream.vector.size
    if (this.#vectorEntries > MAX_VECTOR_ENTRIES) throw new RangeError('The state vectors are too large')
    stream.generation = generation
    stream.vector = vector
    const body = readBody(decoder, kind, (header & VARIANT) !== 0, stream)
    return {
      store: stream.store,
      message: Object.assign(body, { generation, vector, withheld: (header & WITHHELD) !== 0 }),
    }
  }

  #streamOf(store: string): Stream & { readonly lane: number } {
    let stream = this.#sending.get(store)
    if (!stream) {
      stream = {
        lane: MESSAGE_LANE + 1 + this.#sending.size,
        generation: FIRST_GENERATION,
        vector: EMPTY_VECTOR,
      }
      this.#sending.set(store, stream)
      this.#channel.send(stream.lane, encodeUtf8(store))
    }
    return stream
  }
}

function isVariant(body: SyncBody): boolean {
  if (body.kind === 'live') return body.update.length <= MAX_PACKED_BYTES
  if (body.kind === 'ask') return body.closing === true
  return body.kind === 'pull' ? body.resume !== undefined : 'part' in body
}

function writeBody(encoder: encoding.Encoder, body: SyncBody, stream: Stream): void {
  const writeOffset = ({ id, offset }: Offset): void => {
    encoding.writeVarString(encoder, id)
    encoding.writeVarUint(encoder, offset)
  }
  switch (body.kind) {
    case 'live':
      if (isVariant(body)) (stream.compressor ??= new Compressor()).pack(encoder, body.update)
      else encoding.writeUint8Array(encoder, body.update)
      break
    case 'pull':
      encoding.writeVarUint(encoder, body.request)
      if (body.resume) writeOffset(body.resume)
      break
    case 'stopped':
      encoding.writeVarUint(encoder, body.request)
      break
    case 'diff':
    case 'whole':
      encoding.writeVarUint(encoder, body.request)
      if (body.part) {
        writeOffset(body.part)
        encoding.writeVarUint(encoder, body.part.total)
      }
      encoding.writeUint8Array(encoder, body.update)
      break
    case 'ask':
    case 'answer':
    case 'keep':
    case 'kept':
    case 'unkept':
      encoding.writeVarUint(encoder, body.question)
      break
    case 'met':
      writeGeneration(encoder, body.met.generation)
      writeDelta(encoder, EMPTY_VECTOR, body.met.vector)
      break
    default:
  }
}

function readBody(
  decoder: decoding.Decoder,
  kind: SyncBody['kind'],
  variant: boolean,
  stream: Stream,
): SyncBody {
  const count = (): number => {
    const value = decoding.readVarUint(decoder)
    if (!Number.isSafeInteger(value)) throw new RangeError('A number is out of range')
    return value
  }
  const offset = (): Offset => ({ id: decoding.readVarString(decoder), offset: count() })
  switch (kind) {
    case 'live':
      if (!variant) return { kind, update: decoding.readTailAsUint8Array(decoder) }
      return { kind, update: (stream.compressor ??= new Compressor()).unpack(decoder) }
    case 'pull':
      return { kind, request: count(), ...(variant && { resume: offset() }) }
    case 'stopped':
      return { kind, request: count() }
    case 'diff':
    case 'whole':
      return {
        kind,
        request: count(),
        ...(variant && { part: { ...offset(), total: count() } }),
        update: decoding.readTailAsUint8Array(decoder),
      }
    case 'ask':
      return { kind, question: count(), ...(variant && { closing: true }) }
    case 'answer':
    case 'keep':
    case 'kept':
    case 'unkept':
      return { kind, question: count() }
    case 'met':
      return { kind, met: { generation: readGeneration(decoder), vector: readDelta(decoder, EMPTY_VECTOR) } }
    default:
      return { kind }
  }
}
