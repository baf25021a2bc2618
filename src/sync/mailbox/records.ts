/**
 * What a log holds. A record is sealed with the log's name as associated data. Its plain text starts with its version,
 * and later versions must keep both, so that this one can tell theirs from damage.
 *
 * A large update is a blob, sealed by itself. The record then has the blob's vector, so a reader that holds as much
 * need not fetch it, and a small update that follows the blob, so a writer that lost a race need not send it again.
 */
import * as decoding from 'lib0/decoding'
import * as encoding from 'lib0/encoding'
import * as Y from 'yjs'
import { deriveName, derive } from '../../base/keys.ts'
import { seal, unseal } from '../../base/seal.ts'
import { MailboxError } from '../../net/mailbox/client.ts'
import { readGeneration, writeGeneration } from '../../store/document/generation.ts'
import { isDeletion } from '../../store/document/row.ts'
import type { Generation, Replication, StateVector } from '../../store/types.ts'
import { EMPTY_VECTOR, readDelta, writeDelta } from '../state-vector.ts'

const VERSION = 1
/** Keeps a record within the mailbox's limit. Only a worn store of format 1 has more. */
const MAX_VECTOR_ENTRIES = 3000

export interface LogRecord {
  readonly id: string
  /** Null for a snapshot, which is the first of its log. */
  readonly previous: string | null
  readonly generation: Generation
  /** Whether it deletes a value that the records before it may still show. */
  readonly erases: boolean
  /** An empty vector is an unknown one. */
  readonly blob: { readonly name: string; readonly vector: StateVector } | null
  /** May be empty beside a blob. */
  readonly update: Uint8Array
}

/** The name and the key of one store's log. */
export class LogSeal {
  readonly name: string
  readonly #key: Uint8Array

  constructor(secret: Uint8Array, store: string) {
    this.name = deriveName(secret, `log ${store}`)
    this.#key = derive(secret, 'records')
  }

  seal({ id, previous, generation, erases, blob, update }: LogRecord): Uint8Array {
    const plain = encoding.encode((encoder) => {
      encoding.writeVarUint(encoder, VERSION)
      for (const name of [id, previous, blob?.name]) encoding.writeVarString(encoder, name ?? '')
      writeGeneration(encoder, generation)
      encoding.writeUint8(encoder, Number(erases))
      if (blob)
        writeDelta(encoder, EMPTY_VECTOR, blob.vector.size > MAX_VECTOR_ENTRIES ? EMPTY_VECTOR : blob.vector)
      encoding.writeUint8Array(encoder, update)
    })
    return seal(this.#key, plain, this.name)
  }

  /** Null if it is damaged, or belongs to another log. Throws if a later version wrote it. */
  open(sealed: Uint8Array): LogRecord | null {
    const plain = unseal(this.#key, sealed, this.name)
    if (!plain) return null
    if ((plain[0] ?? 0) > VERSION)
      throw new MailboxError('outdated', 'A newer version of Tandem wrote to the mailbox. Update this device')
    try {
      const decoder = decoding.createDecoder(plain.subarray(1))
      const name = (): string => decoding.readVarString(decoder)
      const [id, previous, blob] = [name(), name(), name()]
      return {
        id,
        previous: previous || null,
        generation: readGeneration(decoder),
        erases: decoding.readUint8(decoder) === 1,
        blob: blob ? { name: blob, vector: readDelta(decoder, EMPTY_VECTOR) } : null,
        update: decoding.readTailAsUint8Array(decoder),
      }
    } catch {
      return null
    }
  }

  sealBlob(name: string, update: Uint8Array): Uint8Array {
    return seal(this.#key, update, `${this.name}/${name}`)
  }

  openBlob(name: string, sealed: Uint8Array): Uint8Array | null {
    return unseal(this.#key, sealed, `${this.name}/${name}`)
  }
}

export interface Diff {
  readonly update: Uint8Array
  readonly erases: boolean
}

/**
 * What a log at `covered` lacks. Yjs would list every row that was ever deleted, which on a worn store is most of a
 * small update. Only the update's own deleted rows and those that it overwrites are kept: its reader sweeps the rest.
 */
export function diffSince(replica: Replication, covered: StateVector): Diff {
  const whole = replica.updateSince(covered)
  // With no structs, an update is a zero and then the deletes.
  const deletesLength = replica.updateSince(replica.stateVector()).length - 1
  const { structs, ds: allDeletes } = Y.decodeUpdate(whole)
  const needed = Y.createDeleteSet()
  const keep = ({ client, clock }: Y.ID, len: number): void => {
    const ranges = needed.clients.get(client) ?? []
    ranges.push({ clock, len })
    needed.clients.set(client, ranges)
  }
  let erases = false
  for (const struct of structs) {
    if (Y.isDeleted(allDeletes, struct.id)) keep(struct.id, struct.length)
    if (!(struct instanceof Y.Item)) continue
    if (struct.origin && Y.isDeleted(allDeletes, struct.origin)) keep(struct.origin, 1)
    erases ||= struct.content instanceof Y.ContentBinary && isDeletion(struct.content.content)
  }
  // A snapshot is the deletes and then a vector, which when empty is one byte.
  const deletes = Y.encodeSnapshot(Y.createSnapshot(Y.mergeDeleteSets([needed]), new Map())).subarray(0, -1)
  const update = encoding.encode((encoder) => {
    encoding.writeUint8Array(encoder, whole.subarray(0, -deletesLength))
    encoding.writeUint8Array(encoder, deletes)
  })
  return { update, erases }
}

/** How far an update reaches, for the clients that it has anything of. */
export function vectorOf(update: Uint8Array): StateVector {
  return Y.parseUpdateMeta(update).to
}
