import type { Channel } from '../net/link/channel.ts'
import { compareGenerations } from '../store/document/generation.ts'
import type { AppliedUpdate, Replication } from '../store/types.ts'
import { EMPTY_VECTOR } from './state-vector.ts'
import type { Transfers, Upload } from './transfers.ts'
import { SyncWire, type SyncBody, type SyncMessage } from './wire.ts'

/** A larger update is announced and then pulled, so that it can be resumed and reaches only those who want it. */
const MAX_LIVE_BYTES = 64 * 1024

export interface SenderOptions {
  readonly store: string
  readonly device: string
  readonly replica: Replication
  readonly transfers: Transfers
}

/** What one store sends to one endpoint, no faster than the channel takes it. */
export class Sender {
  /** Whether the endpoint may pull our data unasked. */
  offering = true
  readonly #options: SenderOptions
  /** The pull whose answer is being sent in parts. */
  #uploading: { readonly channel: Channel; readonly request: number } | null = null
  #owesStateOn: Channel | null = null

  constructor(options: SenderOptions) {
    this.#options = options
  }

  send(channel: Channel | null, body: SyncBody, withheld = !this.offering): void {
    const { replica } = this.#options
    this.sendAsIs(channel, {
      ...body,
      generation: replica.generation(),
      vector: replica.stateVector(),
      withheld,
    })
  }

  sendAsIs(channel: Channel | null, message: SyncMessage): void {
    if (channel) SyncWire.of(channel).send(this.#options.store, message)
  }

  /** No versions queue up behind a slow line. The endpoint is told the state once it is clear, and pulls the last. */
  push(channel: Channel, { update, generation, before }: AppliedUpdate): void {
    const { store, replica } = this.#options
    if (this.#owesStateOn === channel || compareGenerations(generation, replica.generation()) !== 0) return
    const wire = SyncWire.of(channel)
    if (wire.isBackedUp(store)) {
      this.#owesStateOn = channel
      wire.whenClear(store, () => {
        if (this.#owesStateOn !== channel) return
        this.#owesStateOn = null
        this.send(channel, { kind: 'state' })
      })
    } else if (update.length > MAX_LIVE_BYTES) this.send(channel, { kind: 'state' })
    else wire.send(store, { kind: 'live', generation, vector: before, update })
  }

  /** Takes the place of any earlier answer that is still being sent. */
  answer(channel: Channel, { generation, vector, request, resume }: SyncMessage & { kind: 'pull' }): void {
    const { device, replica, transfers } = this.#options
    this.stopUploading()
    const kind = compareGenerations(generation, replica.generation()) === 0 ? 'diff' : 'whole'
    const gap = { kind, from: kind === 'diff' ? vector : EMPTY_VECTOR, to: replica.stateVector() } as const
    let upload = transfers.resumeUpload(device, resume, gap)
    if (!upload) {
      const update = replica.updateSince(gap.from)
      if (update.length <= transfers.partBytes) {
        transfers.dropUpload(device)
        return this.send(channel, { kind, request, update })
      }
      upload = transfers.startUpload(device, gap, update)
    }
    const resumes = resume?.id === upload.id && resume.offset < upload.total
    this.#upload(channel, request, upload, resumes ? resume.offset : 0)
  }

  /** Says so, since what stopped it may have been overtaken on another channel, and the endpoint may still be waiting. */
  stopUploading(): void {
    const stopped = this.#uploading
    this.#uploading = null
    if (stopped) this.send(stopped.channel, { kind: 'stopped', request: stopped.request })
  }

  close(): void {
    this.#uploading = this.#owesStateOn = null
  }

  #upload(channel: Channel, request: number, upload: Upload, from: number): void {
    const { store, device, transfers } = this.#options
    const { id, kind, total, bytes } = upload
    const wire = SyncWire.of(channel)
    const uploading = (this.#uploading = { channel, request })
    let offset = from
    const goOn = (): void => {
      if (this.#uploading !== uploading) return
      while (offset < total && !wire.isBackedUp(store)) {
        const update = bytes.subarray(offset, offset + transfers.partBytes)
        this.send(channel, { kind, request, update, part: { id, offset, total } })
        offset += update.length
      }
      if (offset < total) wire.whenClear(store, goOn)
      else this.#uploading = null
      transfers.sent(device, upload, offset)
    }
    goOn()
  }
}
