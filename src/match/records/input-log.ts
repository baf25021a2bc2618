import * as v from 'valibot'
import type { KeyValues, Transaction, Value } from '../../store/types.ts'
import { LogChunk, LogTail, MAX_PLAYED_INPUTS, type PlayedInput } from './schemas.ts'

/** The tail travels whenever it grows, so it stays short. A key for each input would bloat the store. */
const CHUNK_INPUTS = 16
const MAX_CHUNKS = MAX_PLAYED_INPUTS / CHUNK_INPUTS

type Writes = Transaction<Record<string, Value>>

/** Every input that one match has applied. With the seed, that is all a replay needs. */
export class InputLog {
  readonly #store: KeyValues
  readonly #match: string
  readonly #tailKey: string
  readonly #chunkPrefix: string

  constructor(store: KeyValues, match: string, key: string) {
    this.#store = store
    this.#match = match
    this.#tailKey = key
    this.#chunkPrefix = `${key}/`
  }

  get begun(): boolean {
    return this.#tail(this.#store) !== null
  }

  /** Null if the log is absent, damaged or past its limit. */
  read(): PlayedInput[] | null {
    const tail = this.#tail(this.#store)
    if (!tail || tail.chunks > MAX_CHUNKS) return null
    const parts: PlayedInput[][] = []
    for (let index = 0; index < tail.chunks; index++) {
      const chunk = v.safeParse(LogChunk, this.#store.get(this.#chunkPrefix + index))
      if (!chunk.success || chunk.output[0] !== this.#match) return null
      parts.push(chunk.output[1])
    }
    const all = [...parts, tail.inputs].flat()
    return all.length > MAX_PLAYED_INPUTS ? null : all
  }

  /** Clears away an earlier match's log. */
  begin(writes: Writes): void {
    for (const [key] of this.#store.entries(this.#chunkPrefix)) writes.delete(key)
    writes.put(this.#tailKey, [this.#match, 0, []])
  }

  append(writes: Writes, played: readonly PlayedInput[]): void {
    const tail = played.length > 0 && this.#tail(writes)
    if (!tail || tail.chunks > MAX_CHUNKS) return
    const inputs = [...tail.inputs, ...played]
    const full = inputs.length >= CHUNK_INPUTS
    if (full) writes.put(this.#chunkPrefix + tail.chunks, [this.#match, inputs])
    writes.put(this.#tailKey, full ? [this.#match, tail.chunks + 1, []] : [this.#match, tail.chunks, inputs])
  }

  #tail(from: Pick<Writes, 'get'>): { chunks: number; inputs: PlayedInput[] } | null {
    const tail = v.safeParse(LogTail, from.get(this.#tailKey))
    if (!tail.success || tail.output[0] !== this.#match) return null
    return { chunks: tail.output[1], inputs: tail.output[2] }
  }
}
