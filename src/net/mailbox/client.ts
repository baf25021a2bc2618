import * as v from 'valibot'
import { Alarm, type Clock } from '../../base/clock.ts'
import { parseJson } from '../../base/codecs.ts'
import { readBody, type Fetch } from '../http.ts'
import {
  BlobState,
  Listing,
  LogState,
  MAX_PART_BYTES,
  Page,
  REFUSALS,
  Slot,
  type Refusal,
} from './protocol.ts'

/** A request fails once nothing has come for this long. What we send shows no progress, so it gets more by its size. */
const SILENCE_MS = 8000
const SLOWEST_BYTES_PER_MS = 2
const MAX_SENDING_MS = 30_000
/** Fewer than a browser's six, so that time in its queue is not taken for silence. */
const MAX_REQUESTS = 4
/** Parts grow while they take less than this, so that a cut loses little on any line. */
const PART_MS = 2000
const MIN_PART_BYTES = 16 * 1024
/** A browser lets 64 KiB outlive a page, over all its requests. */
const MAX_KEEPALIVE_BYTES = 12 * 1024

const Refused = v.object({
  error: v.picklist(Object.keys(REFUSALS) as Refusal[]),
  message: v.pipe(v.string(), v.maxLength(1000)),
})

/** `absent` is a server that answers but keeps no mailbox. `outdated` is a log that a later version wrote. */
type Reason = Refusal | 'unreachable' | 'absent' | 'outdated'

export class MailboxError extends Error {
  override readonly name = 'MailboxError'
  readonly reason: Reason

  constructor(reason: Reason, message: string, options?: ErrorOptions) {
    super(message, options)
    this.reason = reason
  }
}

export function isRefusal(error: unknown, ...reasons: Reason[]): boolean {
  return error instanceof MailboxError && reasons.includes(error.reason)
}

/** A blob on its way up or down. Passing it again goes on where the last attempt failed. */
export interface Blob {
  readonly name: string
  readonly bytes: Uint8Array
  done: number
}

type Query = Readonly<Record<string, string | number | undefined>>
type Method = 'GET' | 'POST' | 'PUT'

/** The requests to one box. Each rejects with a `MailboxError`. */
export class MailboxClient {
  readonly #url: string
  readonly #token: string
  readonly #host: { readonly clock: Clock; readonly fetch: Fetch }
  readonly #running = new Set<AbortController>()
  readonly #waiting: (() => void)[] = []
  #turnsTaken = 0
  #partBytes = 4 * MIN_PART_BYTES
  #closed = false

  constructor(url: string, token: string, host: { readonly clock: Clock; readonly fetch: Fetch }) {
    this.#url = url
    this.#token = token
    this.#host = host
  }

  /** It does not wait its turn, since devices meet only once it has answered. */
  list(): Promise<Listing> {
    return parsed(Listing, this.#request('GET', '', {}))
  }

  read(log: string, after: string | undefined): Promise<Page> {
    return parsed(
      Page,
      this.#inTurn(() => this.#request('GET', `/logs/${log}`, { after })),
    )
  }

  write(
    log: string,
    how: 'append' | 'replace',
    place: { readonly id: string; readonly after: string | undefined; readonly blob: string | undefined },
    record: Uint8Array,
  ): Promise<LogState> {
    return parsed(
      LogState,
      this.#inTurn(() => this.#request(how === 'append' ? 'POST' : 'PUT', `/logs/${log}`, place, record)),
    )
  }

  /** Resolves to the notice that the slot holds, which is another if that came first. */
  async postNotice(notice: Uint8Array, unlessMoved?: { log: string; after: string }): Promise<string> {
    return (await parsed(Slot, this.#request('PUT', '/notice', { ...unlessMoved }, notice))).notice
  }

  /** `goOn` is asked before each part. */
  upload(blob: Blob, goOn: () => boolean): Promise<void> {
    const { name, bytes } = blob
    let setbacks = 0
    return this.#inParts(blob, goOn, async (offset, length) => {
      const part = bytes.subarray(offset, offset + length)
      const query = { offset, size: bytes.length }
      const { held } = await parsed(BlobState, this.#request('PUT', `/blobs/${name}`, query, part))
      if (held > bytes.length || (held <= offset && ++setbacks > 2))
        throw new MailboxError('failing', 'The mailbox does not keep what it is sent')
      return held
    })
  }

  download(blob: Blob, onProgress: () => void): Promise<void> {
    const goOn = (): boolean => {
      onProgress()
      return true
    }
    return this.#inParts(blob, goOn, async (offset, length) => {
      const part = await this.#request('GET', `/blobs/${blob.name}`, { offset, length })
      if (part.length === 0 || part.length > length)
        throw new MailboxError('missing', 'The mailbox lacks a part of a record')
      blob.bytes.set(part, offset)
      return offset + part.length
    })
  }

  close(): void {
    this.#closed = true
    for (const request of this.#running) request.abort()
  }

  async #inParts(
    blob: Blob,
    goOn: () => boolean,
    move: (offset: number, length: number) => Promise<number>,
  ): Promise<void> {
    const { clock } = this.#host
    while (blob.done < blob.bytes.length && goOn()) {
      await this.#inTurn(async () => {
        const [startedAt, size] = [clock.now(), this.#partBytes]
        this.#partBytes = Math.max(MIN_PART_BYTES, size / 4)
        blob.done = await move(blob.done, Math.min(size, blob.bytes.length - blob.done))
        const next = clock.now() - startedAt < PART_MS ? 2 * size : size / 2
        this.#partBytes = Math.min(Math.max(MIN_PART_BYTES, next), MAX_PART_BYTES)
      })
    }
  }

  async #inTurn<T>(request: () => Promise<T>): Promise<T> {
    if (this.#turnsTaken < MAX_REQUESTS) this.#turnsTaken++
    else await new Promise<void>((resolve) => this.#waiting.push(resolve))
    try {
      return await request()
    } finally {
      const next = this.#waiting.shift()
      if (next) next()
      else this.#turnsTaken--
    }
  }

  async #request(method: Method, path: string, query: Query, body?: Uint8Array): Promise<Uint8Array> {
    const url = new URL(this.#url + path)
    for (const [key, value] of Object.entries(query))
      if (value !== undefined) url.searchParams.set(key, String(value))
    const { status, bytes } = await this.#fetch(url.href, method, body).catch((cause: unknown) => {
      throw new MailboxError('unreachable', `The mailbox at ${this.#url} cannot be reached`, { cause })
    })
    if (status === 200) return bytes
    const refused = parseJson(Refused, bytes)
    if (refused) throw new MailboxError(refused.error, refused.message)
    throw status === 404 || status === 405
      ? new MailboxError('absent', `There is no mailbox at ${this.#url}. Start the server with --mailbox`)
      : new MailboxError('failing', `The mailbox at ${this.#url} answered with status ${status}`)
  }

  async #fetch(
    url: string,
    method: Method,
    body: Uint8Array | undefined,
  ): Promise<{ status: number; bytes: Uint8Array }> {
    if (this.#closed) throw new Error('The group is closed')
    const { clock, fetch } = this.#host
    const [request, silence] = [new AbortController(), new Alarm(clock)]
    const wait = (ms = SILENCE_MS): void => silence.set(ms, () => request.abort())
    this.#running.add(request)
    wait(Math.min(SILENCE_MS + (body?.length ?? 0) / SLOWEST_BYTES_PER_MS, MAX_SENDING_MS))
    try {
      const response = await fetch(url, {
        method,
        headers: { Authorization: `Bearer ${this.#token}` },
        body: body ? new Uint8Array(body) : null,
        keepalive: body !== undefined && body.length <= MAX_KEEPALIVE_BYTES,
        // The token goes to the server that was named and to no other.
        redirect: 'error',
        signal: request.signal,
      })
      return { status: response.status, bytes: await readBody(response, MAX_PART_BYTES, wait) }
    } finally {
      silence.clear()
      this.#running.delete(request)
    }
  }
}

async function parsed<T>(schema: v.GenericSchema<unknown, T>, answer: Promise<Uint8Array>): Promise<T> {
  const value = parseJson(schema, await answer)
  if (value === null)
    throw new MailboxError('absent', 'The server does not answer as a mailbox does. Start it with --mailbox')
  return value
}
