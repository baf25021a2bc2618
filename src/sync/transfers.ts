/**
 * A large answer to a pull travels in parts, as a transfer. Both ends keep it for a while, so after a cut the receiver
 * asks to go on from where it was. It is applied only once it is whole, so no half transaction ever shows.
 */
import { sha256 } from '@noble/hashes/sha2.js'
import { Alarm, type Clock } from '../base/clock.ts'
import { toBase64Url } from '../base/codecs.ts'
import { Listeners } from '../base/listeners.ts'
import type { StateVector } from '../store/types.ts'
import { covers } from './state-vector.ts'
import type { Offset, Reply } from './wire.ts'

/** With its header, a part fits one frame. */
export const PART_BYTES = 16_000
const KEPT_MS = 120_000
const ID_BYTES = 12

/** What the unfinished transfers of all a group's stores may hold, and so also the most that one can be. */
export const MEMBER_BUDGET_BYTES = 1024 * 1024 * 1024

export interface Progress {
  readonly done: number
  readonly total: number
}

/** Bytes that several stores draw on. */
export interface Budget {
  readonly bytes: number
  used: number
}

/** One transfer with one device. It is dropped once it has not moved for a while. */
interface Transfer {
  readonly id: string
  readonly kind: Reply['kind']
  readonly total: number
  done: number
  readonly expiry: Alarm
}

/** What an answer spans. */
interface Gap {
  readonly kind: Reply['kind']
  readonly from: StateVector
  readonly to: StateVector
}

export interface Upload extends Transfer, Gap {
  readonly bytes: Uint8Array
}

interface Download extends Transfer {
  readonly parts: Uint8Array[]
  readonly startedAt: number
  movedAt: number
}

/** The transfers of one store in one generation: with each device, at most one each way. */
export class Transfers {
  readonly changes = new Listeners()
  readonly partBytes: number
  readonly #clock: Clock
  readonly #budget: Budget
  readonly #uploads = new Map<string, Upload>()
  readonly #downloads = new Map<string, Download>()
  #withMailbox: Progress[] = []

  constructor(clock: Clock, budget: Budget, partBytes: number) {
    this.#clock = clock
    this.#budget = budget
    this.partBytes = partBytes
  }

  /** Both ways together. Null while nothing is unfinished. */
  progress(): Progress | null {
    let [done, total] = [0, 0]
    for (const transfer of [...this.#uploads.values(), ...this.#downloads.values(), ...this.#withMailbox]) {
      if (transfer.done === transfer.total) continue
      done += transfer.done
      total += transfer.total
    }
    return total > 0 ? { done, total } : null
  }

  /** Counts a transfer to or from the mailbox in the progress. */
  noteMailbox(progress: Progress | null): void {
    this.#withMailbox = progress ? [progress] : []
    this.changes.emit()
  }

  /** The one that the device asks to go on with, or asks for again, if we still have it. */
  resumeUpload(device: string, resume: Offset | undefined, { kind, from, to }: Gap): Upload | undefined {
    const upload = this.#uploads.get(device)
    if (!upload || upload.id === resume?.id) return upload
    const isSameStart = covers(from, upload.from) && covers(upload.from, from)
    return upload.kind === kind && isSameStart && covers(upload.to, to) ? upload : undefined
  }

  startUpload(device: string, gap: Gap, answer: Uint8Array): Upload {
    const id = toBase64Url(sha256(answer).subarray(0, ID_BYTES))
    // Devices that lack the same things share one copy.
    const bytes = [...this.#uploads.values()].find((other) => other.id === id)?.bytes ?? answer
    const upload = { id, ...gap, bytes, total: bytes.length, done: 0, expiry: new Alarm(this.#clock) }
    this.dropUpload(device)
    this.#uploads.set(device, upload)
    return upload
  }

  sent(device: string, upload: Upload, done: number): void {
    upload.done = done
    if (this.#uploads.get(device) === upload) upload.expiry.set(KEPT_MS, () => this.dropUpload(device))
    this.changes.emit()
  }

  dropUpload(device: string): void {
    this.#uploads.get(device)?.expiry.clear()
    if (this.#uploads.delete(device)) this.changes.emit()
  }

  /** Where to ask the device to go on from. */
  resumePoint(device: string): Offset | undefined {
    const download = this.#downloads.get(device)
    return download && { id: download.id, offset: download.done }
  }

  /**
   * Returns the whole answer once this was its last part, and `lost` if the parts before this one are gone.
   * Throws if the part is malformed or the budget is spent.
   */
  receive(device: string, { kind, update, part }: Reply): Uint8Array | 'more' | 'lost' {
    let download = this.#downloads.get(device)
    if (!part) {
      this.#dropDownload(device)
      return update
    }
    const { id, offset, total } = part
    const now = this.#clock.now()
    if (download?.id !== id) {
      if (offset > 0) return 'lost'
      this.#dropDownload(device)
      const expiry = new Alarm(this.#clock)
      download = { id, kind, total, done: 0, parts: [], startedAt: now, movedAt: now, expiry }
      this.#downloads.set(device, download)
    }
    if (offset < download.done) return 'more'
    if (offset > download.done) return 'lost'

    const done = offset + update.length
    const isShort = done < download.total && update.length < this.partBytes
    const isTooLarge = Math.max(total, this.#budget.used + update.length) > this.#budget.bytes
    if (isShort || isTooLarge || done > download.total || kind !== download.kind) {
      this.#dropDownload(device)
      throw new RangeError(
        isTooLarge
          ? `Transfers are over their budget of ${this.#budget.bytes} bytes`
          : 'A part does not fit its transfer',
      )
    }
    download.parts.push(update)
    download.done = done
    download.movedAt = now
    this.#budget.used += update.length
    if (done === download.total) {
      this.#dropDownload(device)
      this.#dropOvertakenBy(download)
      return join(download)
    }
    download.expiry.set(KEPT_MS, () => this.#dropDownload(device))
    this.changes.emit()
    return 'more'
  }

  clear(): void {
    for (const device of this.#uploads.keys()) this.dropUpload(device)
    for (const device of this.#downloads.keys()) this.#dropDownload(device)
  }

  /** What stalled before this one began was most likely the same data. If not, less is lost than has just arrived. */
  #dropOvertakenBy({ startedAt, total }: Download): void {
    for (const [device, { movedAt, done }] of this.#downloads)
      if (movedAt < startedAt && done < total) this.#dropDownload(device)
  }

  #dropDownload(device: string): void {
    const download = this.#downloads.get(device)
    if (!download) return
    download.expiry.clear()
    this.#budget.used -= download.done
    this.#downloads.delete(device)
    this.changes.emit()
  }
}

function join({ parts, total }: Download): Uint8Array {
  const whole = new Uint8Array(total)
  let at = 0
  for (const part of parts) {
    whole.set(part, at)
    at += part.length
  }
  return whole
}
