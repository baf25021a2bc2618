import type { Entry, Key, Storable, Stored } from './schema.ts'

export type { Entry, Key, Stored }

export type Json = null | boolean | number | string | readonly Json[] | { readonly [key: string]: Json }

export type Value = Json | Uint8Array

/** A value as it is read. */
export type Received = Stored<Record<string, Value>, string>

/** What one transaction, or one batch from a peer, did to the keys. */
export interface Change {
  readonly inserted: readonly string[]
  readonly updated: readonly string[]
  readonly deleted: readonly string[]
  /** Whether it was written through this store object. */
  readonly local: boolean
}

/** Writes that take effect together. Reads see the writes made so far. */
export interface Transaction<Schema> {
  get<K extends Key<Schema>>(key: K): Stored<Schema, K> | undefined
  put<K extends Key<Schema>>(key: K, value: Storable<Schema, K>): void
  delete(key: Key<Schema>): void
}

/** Writes are readable at once. Their promises resolve when they are on disk. */
export interface KeyValues<Schema = Record<string, Value>> {
  get<K extends Key<Schema>>(key: K): Stored<Schema, K> | undefined
  /** In key order. */
  entries<Prefix extends string>(prefix: Prefix): Entry<Schema, Prefix>[]
  // A prefix that may be missing narrows nothing. Only overloads with equal type parameters type an implementation's own.
  /** In key order. */
  entries<Prefix extends string>(prefix?: string): Entry<Schema, Prefix>[]
  put<K extends Key<Schema>>(key: K, value: Storable<Schema, K>): Promise<void>
  delete(key: Key<Schema>): Promise<void>
  /** Every device sees all of these writes or none. An async callback is refused. */
  transact(write: (transaction: Transaction<Schema>) => void): Promise<void>
  /** Returns a function that stops the calls. */
  subscribe(listener: (change: Change) => void): () => void
}

/** How much of each Yjs client's history a replica holds. */
export type StateVector = ReadonlyMap<number, number>

/** A store's document is replaced by a fresh one from time to time. Updates and vectors belong to one generation. */
export interface Generation {
  readonly number: number
  readonly id: number
}

export interface AppliedUpdate {
  readonly update: Uint8Array
  readonly generation: Generation
  /** The replica's state just before. Only a replica that covers it may merge `update`. */
  readonly before: StateVector
  /** What `merge` was given, or null for what this replica wrote, compacted or copied. */
  readonly origin: object | null
}

/** The side of a store that the sync engine uses. */
export interface Replication {
  generation(): Generation
  stateVector(): StateVector
  /** About what a snapshot takes. */
  bytes(): number
  /** All that a replica of this generation at `theirs` lacks. */
  updateSince(theirs: StateVector): Uint8Array
  /** Throws `BAD_UPDATE`, and changes nothing, if the update is malformed or has missing predecessors. */
  merge(update: Uint8Array, origin: object): void
  /** Takes in a whole document of any generation, and returns its vector. Throws as `merge` does. */
  meet(generation: Generation, whole: Uint8Array, origin: object): StateVector
  /** Resolves when all that was written or merged so far is on disk. */
  saved(): Promise<void>
  /** How many transactions this open has written. */
  writes(): number
  /** Called for every update in order, before subscribers hear of it. Returns a function that stops the calls. */
  onUpdate(listener: (applied: AppliedUpdate) => void): () => void
  /** Called in that same order at a change of generation, with the origin of the new one, or null if it is ours. */
  onGeneration(listener: (origin: object | null) => void): () => void
}
