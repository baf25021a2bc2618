import { randomId } from '../../base/keys.ts'
import { isRefusal, MailboxError, type Blob } from '../../net/mailbox/client.ts'
import { MAX_BLOB_BYTES } from '../../net/mailbox/protocol.ts'
import { compareGenerations } from '../../store/document/generation.ts'
import type { Generation, StateVector } from '../../store/types.ts'
import { covers, EMPTY_VECTOR, union } from '../state-vector.ts'
import type { Cursor, LogOptions, LogReader } from './log-reader.ts'
import { diffSince, vectorOf, type Diff, type LogRecord } from './records.ts'

/** A larger update is a blob. */
const MAX_INLINE_BYTES = 16 * 1024
/** What a record costs to keep and to read, besides its bytes. */
const RECORD_BYTES = 256
const LEAST_FOLDED_BYTES = 32 * 1024
const ID_BYTES = 12

const NOTHING: Diff = { update: new Uint8Array(), erases: false }

/** A fold makes the log one snapshot. Catching up does so only if it must, or if that costs little more. */
type Purpose = 'catch-up' | 'fold'

/** What the replica held at one moment beyond `base`. It outlasts a failure, so that its blob is sent only once. */
interface Draft extends Diff {
  /** Null for a snapshot. */
  readonly base: StateVector | null
  readonly generation: Generation
  readonly vector: StateVector
  /** The record up to which the replica had read. */
  readonly readUpTo: string | undefined
  readonly blob: (Blob & { readonly vector: StateVector }) | null
}

/** Brings one log up to its replica. It writes only onto the head that the reader has seen. */
export class LogWriter {
  readonly #options: LogOptions
  readonly #reader: LogReader
  readonly #drafts = new Map<Purpose, Draft>()
  /** The log's size just after our last fold, and the store's then. The store's own figure is only an estimate. */
  #folded = { logBytes: 0, storeBytes: 0 }

  constructor(options: LogOptions, reader: LogReader) {
    this.#options = options
    this.#reader = reader
  }

  /** Whether the log lacks something that the replica has, or is damaged. */
  get isBehind(): boolean {
    const vector = this.#options.replica.stateVector()
    const cursor = this.#appendable()
    // An empty replica replaces a damaged log too, or those who had read past the damage would never learn of it.
    return cursor ? !covers(cursor.vector, vector) : vector.size > 0 || this.#reader.log !== null
  }

  /** Whether the records after the snapshot outweigh the store. */
  get isBloated(): boolean {
    const { log } = this.#reader
    const { logBytes, storeBytes } = this.#folded
    const size = Math.max(
      this.#options.replica.bytes(),
      logBytes + this.#options.replica.bytes() - storeBytes,
    )
    return (
      log !== null &&
      log.records > 1 &&
      log.bytes + RECORD_BYTES * log.records > 2 * size + LEAST_FOLDED_BYTES
    )
  }

  /**
   * Makes one write, and resolves to whether the log now has all that the replica held at the call. Rejects with
   * `conflict` if the log must be read first. Once `pauses` says so, a blob is left for the next call to finish.
   */
  async write(purpose: Purpose, pauses = (): boolean => false): Promise<boolean> {
    const { client, replica, onTransfer } = this.#options
    const [generation, vector] = [replica.generation(), replica.stateVector()]
    const kept = this.#drafts.get(purpose)
    const draft = kept?.blob && this.#fits(kept) ? kept : this.#newDraft(purpose)
    this.#drafts.set(purpose, draft)
    const { blob } = draft
    if (blob) {
      const goOn = (): boolean => {
        onTransfer?.(blob)
        return !pauses()
      }
      await client.upload(blob, goOn).finally(() => onTransfer?.(null))
      if (blob.done < blob.bytes.length) return false
    }
    const cursor = await this.#commit(draft).catch((error: unknown) => {
      if (isRefusal(error, 'missing', 'full', 'too-large')) this.drop(purpose)
      throw error
    })
    this.drop(purpose)
    return (
      cursor !== null &&
      compareGenerations(cursor.generation, generation) === 0 &&
      covers(cursor.vector, vector)
    )
  }

  /** Frees what an unfinished write holds. */
  drop(purpose: Purpose): void {
    this.#drafts.delete(purpose)
  }

  /** The reader's cursor, if a diff can follow it. */
  #appendable(generation = this.#options.replica.generation()): Cursor | null {
    const { cursor, log } = this.#reader
    return cursor && cursor.id === log?.head && compareGenerations(cursor.generation, generation) === 0
      ? cursor
      : null
  }

  #fits({ base, generation }: Draft): boolean {
    if (compareGenerations(generation, this.#options.replica.generation()) !== 0) return false
    const cursor = this.#appendable()
    return base === null || (cursor !== null && covers(cursor.vector, base))
  }

  #newDraft(purpose: Purpose): Draft {
    const { replica, seal } = this.#options
    const cursor = purpose === 'fold' ? null : this.#appendable()
    let diff = cursor && diffSince(replica, cursor.vector)
    // A fold that is due anyway saves a request, if it is small or not much larger than the diff.
    const isCheap = replica.bytes() <= Math.max(MAX_INLINE_BYTES, 2 * (diff?.update.length ?? 0))
    if (diff && isCheap && (diff.erases || this.isBloated)) diff = null
    const { update, erases } = diff ?? { update: replica.updateSince(EMPTY_VECTOR), erases: false }
    if (update.length > MAX_BLOB_BYTES - RECORD_BYTES)
      throw new MailboxError(
        'too-large',
        `The mailbox takes at most ${MAX_BLOB_BYTES} bytes of a store at once`,
      )
    const name = randomId(ID_BYTES)
    const isInline = update.length <= MAX_INLINE_BYTES
    return {
      update: isInline ? update : NOTHING.update,
      erases,
      base: diff && cursor ? cursor.vector : null,
      generation: replica.generation(),
      vector: replica.stateVector(),
      readUpTo: this.#reader.cursor?.id,
      blob: isInline ? null : { name, bytes: seal.sealBlob(name, update), done: 0, vector: vectorOf(update) },
    }
  }

  /** Null if the draft is of no use any more. */
  async #commit(draft: Draft): Promise<Cursor | null> {
    const { client, seal, replica } = this.#options
    const reader = this.#reader
    const { base, generation, blob } = draft
    const tail = blob ? this.#tailOf(draft) : null
    const held = tail ? replica.stateVector() : draft.vector
    const before = this.#appendable(generation)
    // A snapshot must not drop what was appended while its blob went up.
    const isWhole = tail !== null || draft.readUpTo === reader.cursor?.id
    if (base ? !before : !isWhole) return null

    // A fold of the same content keeps the last id, so level readers fetch nothing.
    const id = !base && before && covers(before.vector, held) ? before.id : randomId(ID_BYTES)
    const record: LogRecord = {
      id,
      previous: base && before ? before.id : null,
      generation,
      erases: draft.erases || (tail?.erases ?? false),
      blob,
      update: tail?.update ?? draft.update,
    }
    const storeBytes = replica.bytes()
    const place = { id, after: reader.log?.head, blob: blob?.name }
    const log = await client.write(seal.name, base ? 'append' : 'replace', place, seal.seal(record))
    if (log.head !== id) throw new MailboxError('failing', 'The mailbox did not keep a record')
    if (!base) this.#folded = { logBytes: log.bytes, storeBytes }
    reader.log = log
    reader.showsDeleted = record.erases || (base !== null && reader.showsDeleted)
    return (reader.cursor = { id, generation, vector: base && before ? union(before.vector, held) : held })
  }

  /** What the replica has gained since the draft, if that fits into the record. */
  #tailOf({ generation, vector }: Draft): Diff | null {
    const { replica } = this.#options
    if (compareGenerations(generation, replica.generation()) !== 0) return null
    const tail = covers(vector, replica.stateVector()) ? NOTHING : diffSince(replica, vector)
    return tail.update.length <= MAX_INLINE_BYTES ? tail : null
  }
}
