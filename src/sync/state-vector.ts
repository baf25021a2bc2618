import * as decoding from 'lib0/decoding'
import * as encoding from 'lib0/encoding'
import type { StateVector } from '../store/types.ts'

export const EMPTY_VECTOR: StateVector = new Map()

/** Whether a replica at `ours` holds everything that one at `theirs` does. */
export function covers(ours: StateVector, theirs: StateVector): boolean {
  if (ours === theirs) return true
  for (const [client, clock] of theirs) if ((ours.get(client) ?? 0) < clock) return false
  return true
}

export function union(a: StateVector, b: StateVector): StateVector {
  if (covers(a, b)) return a
  const both = new Map(a)
  for (const [client, clock] of b) both.set(client, Math.max(clock, a.get(client) ?? 0))
  return both
}

/** A vector has an entry for every open that ever wrote, so only the entries that changed are sent. */
export function writeDelta(encoder: encoding.Encoder, from: StateVector, to: StateVector): void {
  const changed: [number, number][] = []
  for (const [client, clock] of to) if (from.get(client) !== clock) changed.push([client, clock])
  for (const client of from.keys()) if (!to.has(client)) changed.push([client, 0])
  encoding.writeVarUint(encoder, changed.length)
  for (const [client, clock] of changed) {
    encoding.writeVarUint(encoder, client)
    encoding.writeVarUint(encoder, clock)
  }
}

export function readDelta(decoder: decoding.Decoder, from: StateVector): StateVector {
  let left = decoding.readVarUint(decoder)
  if (left === 0) return from
  const to = new Map(from)
  for (; left > 0; left--) {
    const [client, clock] = [decoding.readVarUint(decoder), decoding.readVarUint(decoder)]
    if (clock > 0) to.set(client, clock)
    else to.delete(client)
  }
  return to
}
