import {
  type BlobState,
  type Listing,
  type LogState,
  MAX_PART_BYTES,
  type Page,
  type Slot,
} from '../../net/mailbox/protocol.ts'
import { messageOf } from '../errors.ts'
import { Admission } from './admission.ts'
import { type MailboxLimits, SWEEP_INTERVAL_MS } from './limits.ts'
import { MailboxMetrics } from './metrics.ts'
import { Refused, type Route, tooLarge } from './request.ts'
import { type Declined, type MailboxStorage, SWEEP_BATCH, type Visit } from './storage.ts'

export interface MailboxOptions {
  readonly limits: MailboxLimits
  /** Milliseconds since 1970. */
  readonly now: () => number
  readonly log: (message: string) => void
}

export interface MailboxRequest {
  readonly address: string
  readonly box: string
  readonly route: Route
  readonly body: Buffer
}

type Answer = Listing | Page | LogState | BlobState | Slot | Buffer

const EXPLANATIONS = {
  conflict: 'That does not follow on what the mailbox holds. Read it again.',
  missing: 'The blob is unknown or unfinished.',
  frozen: 'The group has moved to a new secret. Read its notice.',
  full: 'The mailbox has no room for that.',
}

/** Carries out requests on a storage, and sweeps it. */
export class Mailbox {
  readonly metrics = new MailboxMetrics()
  readonly admission: Admission
  readonly now: () => number
  readonly #storage: MailboxStorage
  readonly #limits: MailboxLimits
  readonly #log: (message: string) => void
  #timer: NodeJS.Timeout | undefined
  #failedSinceSweep = false
  #closed = false

  constructor(storage: MailboxStorage, { limits, now, log }: MailboxOptions) {
    this.#storage = storage
    this.#limits = limits
    this.#log = log
    this.now = now
    this.admission = new Admission(limits)
  }

  /** Rejects only with `Refused`. */
  async answer(request: MailboxRequest): Promise<Answer> {
    try {
      return await this.#carryOut(request, { box: request.box, now: this.now() })
    } catch (error) {
      if (error instanceof Refused) throw error
      this.#fail(error)
      throw new Refused('failing', "The mailbox's database is failing. Try again later.")
    }
  }

  /** Deletes what has expired, now and then every few seconds. Never rejects. */
  async sweep(): Promise<void> {
    this.admission.forgetOld(this.now())
    try {
      for (let isDone = false; !isDone;) {
        const { boxes, blobs } = await this.#storage.expire(this.now())
        this.metrics.expiredBoxes += boxes
        isDone = boxes < SWEEP_BATCH && blobs < SWEEP_BATCH
      }
      await this.#storage.scrub()
      this.metrics.usage = await this.#storage.usage()
      // On a full disk reads work and writes fail. Judging by whole sweeps keeps that from flooding the log.
      if (!this.metrics.isUp && !this.#failedSinceSweep) {
        this.metrics.isUp = true
        this.#log('The mailbox works again.')
      }
    } catch (error) {
      this.#fail(error)
    }
    this.#failedSinceSweep = false
    clearTimeout(this.#timer)
    if (!this.#closed) this.#timer = setTimeout(() => void this.sweep(), SWEEP_INTERVAL_MS).unref()
  }

  async close(): Promise<void> {
    this.#closed = true
    clearTimeout(this.#timer)
    await this.#storage.scrub().catch(() => {})
    await this.#storage.close()
  }

  async #carryOut({ address, route, body: data }: MailboxRequest, visit: Visit): Promise<Answer> {
    const storage = this.#storage
    const { recordBytes } = this.#limits
    switch (route.route) {
      case 'GET': {
        const { notice, logs } = await storage.list(visit)
        return { notice: notice && encode(notice), logs }
      }
      case 'GET logs': {
        const page = await storage.read(visit, route.name, route.after)
        return { ...page, records: page.records.map((record) => ({ ...record, data: encode(record.data) })) }
      }
      case 'POST logs':
      case 'PUT logs': {
        if (data.length > recordBytes) throw tooLarge(recordBytes)
        const { name: log, id, after, blob } = route
        const record = { log, id, after, blob, data, replaces: route.route === 'PUT logs' }
        const state = await this.#writeInBox(address, visit, () => storage.write(visit, record))
        this.metrics.records++
        return state
      }
      case 'GET blobs': {
        if (route.length > MAX_PART_BYTES) throw tooLarge(MAX_PART_BYTES)
        const bytes = await storage.readBlob(visit, route.name, route.offset, route.length)
        return bytes === 'missing' ? decline(bytes) : bytes
      }
      case 'PUT blobs': {
        const { name: blob, offset, size } = route
        if (size > recordBytes) throw tooLarge(recordBytes)
        if (offset + data.length > size) throw new Refused('malformed', 'The part ends after its blob.')
        const part = { blob, offset, size, data }
        return { held: await this.#writeInBox(address, visit, () => storage.writePart(visit, part)) }
      }
      case 'PUT notice': {
        const { log, after } = route
        if (data.length === 0) throw new Refused('malformed', 'The notice is empty.')
        if (after !== undefined && log === undefined) throw new Refused('malformed', 'The log is missing.')
        const notice = await this.#writeInBox(address, visit, () =>
          storage.freeze(visit, { data, log, after }),
        )
        return { notice: encode(notice) }
      }
    }
  }

  /** Makes the box if the write needs it and the address may. */
  async #writeInBox<T extends object | number>(
    address: string,
    visit: Visit,
    write: () => Promise<T | Declined>,
  ): Promise<T> {
    let result = await write()
    if (result === 'no-box') {
      if (!this.admission.mayCreate(address, visit.box, visit.now)) {
        throw new Refused('rate', 'Too many new groups from this address today.')
      }
      if ((await this.#storage.create(visit)) === 'full') {
        this.admission.refundBox(address, visit.box)
        decline('full')
      }
      result = await write()
    }
    if (result === 'no-box') throw new Error('a box vanished as it was made')
    return typeof result === 'string' ? decline(result) : result
  }

  #fail(error: unknown): void {
    if (this.#closed) return
    if (this.metrics.isUp) this.#log(`The mailbox is failing (${messageOf(error)}). Signalling goes on.`)
    this.metrics.isUp = false
    this.#failedSinceSweep = true
  }
}

function decline(reason: keyof typeof EXPLANATIONS): never {
  throw new Refused(reason, EXPLANATIONS[reason])
}

const encode = (bytes: Buffer): string => bytes.toString('base64url')
