import type { StateVector } from '../../store/types.ts'
import { covers } from '../state-vector.ts'

export interface ModelWrite {
  readonly deviceId: string
  /** The writer's entry in state vectors. */
  readonly client: number
  /** What its device had seen. */
  readonly before: StateVector
  readonly stamp: number
  readonly keys: readonly string[]
  /** Undefined for a delete. */
  readonly value: string | undefined
}

export function hasSeen(vector: StateVector, { client, before }: ModelWrite): boolean {
  return (vector.get(client) ?? 0) > (before.get(client) ?? 0)
}

function isLater(a: ModelWrite, b: ModelWrite): boolean {
  return a.stamp === b.stamp ? `${a.deviceId}:${a.client}` > `${b.deviceId}:${b.client}` : a.stamp > b.stamp
}

/** What one open of a store should hold: for each key, the latest of the whole transactions it has seen. */
export class StoreModel {
  readonly #history: readonly ModelWrite[]
  readonly #seen = new Set<ModelWrite>()
  readonly #latest = new Map<string, ModelWrite>()
  #vector: StateVector = new Map()
  #lastStamp = 0

  /** `history` holds the writes of all devices, and grows. */
  constructor(history: readonly ModelWrite[]) {
    this.#history = history
  }

  get(key: string): string | undefined {
    return this.#latest.get(key)?.value
  }

  nextStamp(now: number, keys: readonly string[]): number {
    const replaced = keys.map((key) => this.#latest.get(key)?.stamp ?? 0)
    return (this.#lastStamp = Math.max(now * 1024, Math.max(this.#lastStamp, ...replaced) + 1))
  }

  /** The vector tells only which writes have arrived. What they amount to is worked out here. */
  advanceTo(vector: StateVector): void {
    if (!covers(vector, this.#vector)) throw new Error('A replica forgot a write')
    if (covers(this.#vector, vector)) return
    this.#vector = vector
    for (const write of this.#history) {
      if (this.#seen.has(write) || !hasSeen(vector, write)) continue
      if (!covers(vector, write.before)) throw new Error('A write arrived before one that it followed')
      this.#seen.add(write)
      for (const key of write.keys) {
        const held = this.#latest.get(key)
        if (!held || isLater(write, held)) this.#latest.set(key, write)
      }
    }
  }
}
