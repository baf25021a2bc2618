/**
 * Yjs keeps two clients for every open that wrote, and an item for every deleted key. But stamped rows are a CRDT by
 * themselves, so a device may found a new generation: a fresh document that holds only the winners.
 *
 * Its founding entry is in the root map, and never changes. It holds the generation and the tombstones.
 */
import * as decoding from 'lib0/decoding'
import * as encoding from 'lib0/encoding'
import type * as Y from 'yjs'
import type { Generation } from '../types.ts'
import { FOUNDING_NAME, rootOf, setInRoot } from './shelves.ts'
import { packTombstones, Tombstones, type Tombstone } from './tombstones.ts'

/** Of a document with no founding entry, as in format 1. */
export const FIRST_GENERATION: Generation = { number: 0, id: 0 }

export interface Founding {
  readonly generation: Generation
  readonly tombstones: Tombstones
}

/** Positive if `a` is the later one. */
export function compareGenerations(a: Generation, b: Generation): number {
  return a.number - b.number || a.id - b.id
}

export function writeGeneration(encoder: encoding.Encoder, { number, id }: Generation): void {
  encoding.writeVarUint(encoder, number)
  encoding.writeVarUint(encoder, id)
}

export function readGeneration(decoder: decoding.Decoder): Generation {
  const [number, id] = [decoding.readVarUint(decoder), decoding.readVarUint(decoder)]
  if (!Number.isSafeInteger(number) || !Number.isSafeInteger(id))
    throw new Error('a generation is out of range')
  return { number, id }
}

/** The id is the document's random client, which tells apart two devices that found a generation at once. */
export function found(doc: Y.Doc, previous: Generation, tombstones: Tombstone[]): void {
  const entry = encoding.encode((encoder) => {
    writeGeneration(encoder, { number: previous.number + 1, id: doc.clientID })
    encoding.writeUint8Array(encoder, packTombstones(tombstones))
  })
  setInRoot(doc, FOUNDING_NAME, entry)
}

/** Throws if the entry is malformed. */
export function foundingOf(doc: Y.Doc): Founding {
  const entry = rootOf(doc).get(FOUNDING_NAME)
  if (entry === undefined) return { generation: FIRST_GENERATION, tombstones: new Tombstones() }
  if (!(entry instanceof Uint8Array)) throw new Error('the founding entry is not made of bytes')
  const decoder = decoding.createDecoder(entry)
  const generation = readGeneration(decoder)
  if (generation.number === 0) throw new Error('the first generation has no founder')
  return { generation, tombstones: new Tombstones(decoding.readTailAsUint8Array(decoder)) }
}
