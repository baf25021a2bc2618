import * as Y from 'yjs'
import { fromBase64Url } from '../../base/codecs.ts'
import { isRefusal, MailboxError, type Blob, type MailboxClient } from '../../net/mailbox/client.ts'
import type { LogState, Page } from '../../net/mailbox/protocol.ts'
import { compareGenerations } from '../../store/document/generation.ts'
import { hasCode, refusing } from '../../store/errors.ts'
import type { Generation, Replication, StateVector } from '../../store/types.ts'
import { covers, EMPTY_VECTOR, union } from '../state-vector.ts'
import { vectorOf, type LogRecord, type LogSeal } from './records.ts'

/** A log that is replaced this often while we read it is taken for a fault of the server. */
const MAX_RESTARTS = 6

/** The last record that the replica has taken in, and what the log holds up to it. */
export interface Cursor {
  readonly id: string
  readonly generation: Generation
  readonly vector: StateVector
}

export interface LogOptions {
  readonly client: MailboxClient
  readonly seal: LogSeal
  readonly replica: Replication
  /** Called as a blob moves, and with null when none does. */
  readonly onTransfer?: (blob: Blob | null) => void
}

/** One pass over a log. */
interface Pass {
  cursor: Cursor | null
  fromStart: boolean
  /** The updates of a log whose generation is before ours. They can be met only as a whole document. */
  earlier: Uint8Array[] | null
}

/** Takes one log into a replica, past whatever is damaged, repeated or out of place. */
export class LogReader {
  /** As the origin of updates. */
  readonly remote = true
  cursor: Cursor | null = null
  /** As the server last described it. If its head is not our cursor, the rest is damaged. */
  log: LogState | null = null
  /** Whether a record since the log's snapshot deletes a value. */
  showsDeleted = false
  readonly #options: LogOptions
  #download: Blob | undefined
  #lostBlob: string | undefined

  constructor(options: LogOptions) {
    this.#options = options
  }

  async read(): Promise<void> {
    const { client, seal } = this.#options
    let pass: Pass = { cursor: this.cursor, fromStart: false, earlier: null }
    let [after, first] = [this.cursor?.id, this.log?.first]
    for (let restarts = 0; restarts <= MAX_RESTARTS;) {
      const page = await client.read(seal.name, after)
      if (page.fromStart || !page.log || after === undefined) {
        pass = { cursor: (this.cursor = null), fromStart: true, earlier: null }
        restarts++
      }
      if (!pass.cursor || page.log?.first !== first) this.showsDeleted = false
      first = page.log?.first
      const taken = await this.#takePage(page, pass)
      after = taken === 'again' ? undefined : page.records.at(-1)?.id
      if (taken === 0 || (after !== undefined && after === page.log?.head))
        return this.#finish(pass, page.log)
    }
    throw new MailboxError('failing', 'The log keeps changing while it is read')
  }

  /** How many records were of use, or `again` if the log must be read from its start. */
  async #takePage({ records }: Page, pass: Pass): Promise<number | 'again'> {
    let taken = 0
    for (const { id, data, blob } of records) {
      const record = this.#options.seal.open(fromBase64Url(data) ?? new Uint8Array())
      if (record?.id !== id || !follows(record, pass.cursor)) continue
      try {
        if ((await this.#take(record, blob?.size ?? 0, pass)) === 'again') return 'again'
        taken++
      } catch (error) {
        if (isRefusal(error, 'missing')) {
          // A blob goes when its log is replaced. Only the second time is it damage.
          if (this.#lostBlob === record.blob?.name) continue
          this.#lostBlob = record.blob?.name
          return 'again'
        }
        if (!hasCode(error, 'BAD_UPDATE')) throw error
        if (!pass.fromStart) return 'again'
      }
    }
    return taken
  }

  async #take(record: LogRecord, blobSize: number, pass: Pass): Promise<'again' | undefined> {
    const { replica } = this.#options
    const { id, previous, generation, blob, update } = record
    const order = (): number => compareGenerations(generation, replica.generation())
    const holds = (vector: StateVector): boolean => order() === 0 && covers(replica.stateVector(), vector)
    const skipsBlob = blob !== null && blob.vector.size > 0 && holds(blob.vector)
    const updates = blob && !skipsBlob ? [await this.#fetchBlob(blob.name, blobSize)] : []
    if (update.length > 0) updates.push(update)

    // From here on nothing is awaited, so the replica's generation changes only by our doing.
    if (order() < 0 && previous === null) pass.earlier = []
    if (order() < 0 && !pass.earlier) return 'again'
    let vector = union(pass.cursor?.vector ?? EMPTY_VECTOR, skipsBlob ? blob.vector : EMPTY_VECTOR)
    let isWhole = previous === null && !skipsBlob
    for (const each of updates) {
      const reach = refusing(() => vectorOf(each))
      if (!pass.earlier && !holds(reach)) {
        if (isWhole) replica.meet(generation, each, this)
        else replica.merge(each, this)
      }
      vector = union(vector, reach)
      isWhole = false
    }
    pass.earlier?.push(...updates)
    pass.cursor = { id, generation, vector }
    if (!pass.earlier) this.cursor = pass.cursor
    this.showsDeleted ||= record.erases
    return undefined
  }

  #finish({ cursor, earlier }: Pass, log: LogState | null): void {
    if (cursor && earlier) {
      try {
        const whole = refusing(() => Y.mergeUpdates(earlier))
        this.#options.replica.meet(cursor.generation, whole, this)
        this.cursor = cursor
      } catch (error) {
        if (!hasCode(error, 'BAD_UPDATE')) throw error
      }
    }
    this.log = log
  }

  async #fetchBlob(name: string, size: number): Promise<Uint8Array> {
    const { client, seal, onTransfer } = this.#options
    if (this.#download?.name !== name || this.#download.bytes.length !== size)
      this.#download = { name, bytes: new Uint8Array(size), done: 0 }
    const download = this.#download
    await client.download(download, () => onTransfer?.(download)).finally(() => onTransfer?.(null))
    this.#download = undefined
    const update = seal.openBlob(name, download.bytes)
    if (!update) throw new MailboxError('missing', 'A part of a record is damaged')
    return update
  }
}

function follows({ previous, generation }: LogRecord, cursor: Cursor | null): boolean {
  return cursor
    ? previous === cursor.id && compareGenerations(generation, cursor.generation) === 0
    : !previous
}
