import { encodeJson, toBase64Url } from '../base/codecs.ts'
import { PAGE_RECORDS, REFUSALS, type LogState, type Refusal } from '../net/mailbox/protocol.ts'

interface StoredRecord {
  id: string
  data: string
  blob?: { name: string; size: number }
}

export interface Box {
  notice: string | null
  readonly logs: Map<string, { first: string; records: StoredRecord[] }>
  readonly blobs: Map<string, Uint8Array>
}

export interface MailRequest {
  readonly method: string
  readonly url: string
  readonly token: string
  readonly body: Uint8Array
}

interface Answer {
  readonly status: number
  readonly body: Uint8Array
}

/** `lost` is a connection that breaks, and `silent` one that never answers. */
export type Outcome = Answer | 'lost' | 'silent'

const json = (value: unknown): Answer => ({ status: 200, body: encodeJson(value) })

export function refusal(error: Refusal): Answer {
  return { status: REFUSALS[error], body: encodeJson({ error, message: `Refused as ${error}` }) }
}

function stateOf(log: { first: string; records: StoredRecord[] } | undefined): LogState | null {
  const head = log?.records.at(-1)?.id
  if (!log || !head) return null
  const bytes = log.records.reduce(
    (sum, { data, blob }) => sum + Math.floor(data.length * 0.75) + (blob?.size ?? 0),
    0,
  )
  return { first: log.first, head, records: log.records.length, bytes }
}

/** The mailbox's protocol in memory, with its boxes in the open so that a test can damage them. */
export class SimulatedMailbox {
  boxes = new Map<string, Box>()
  quotaBytes = Infinity
  pageRecords = PAGE_RECORDS
  /** Stands between a request and its answer. */
  intercept: (request: MailRequest, answer: () => Answer) => Outcome = (_request, answer) => answer()
  readonly served: (MailRequest & { readonly outcome: Outcome })[] = []

  serve(request: MailRequest): Outcome {
    const outcome = this.intercept(request, () => this.#answer(request))
    this.served.push({ ...request, outcome })
    return outcome
  }

  #answer({ method, url, token, body }: MailRequest): Answer {
    const { pathname, searchParams } = new URL(url)
    const [kind, name = ''] = pathname.split('/').slice(2)
    const query = Object.fromEntries(searchParams)
    const box = this.boxes.get(token) ?? { notice: null, logs: new Map(), blobs: new Map() }
    if (method === 'GET') return this.#read(box, kind, name, query)
    this.boxes.set(token, box)
    if (kind === 'notice') {
      if (!box.notice && query.log && stateOf(box.logs.get(query.log))?.head !== query.after)
        return refusal('conflict')
      return json({ notice: (box.notice ??= toBase64Url(body)) })
    }
    if (box.notice) return refusal('frozen')
    if (kind === 'logs') return this.#write(box, method, name, query, body)
    const held = box.blobs.get(name) ?? new Uint8Array()
    if (held.length === Number(query.offset)) box.blobs.set(name, Buffer.concat([held, body]))
    return json({ held: box.blobs.get(name)?.length ?? 0 })
  }

  #read(box: Box, kind: string | undefined, name: string, query: Record<string, string>): Answer {
    if (kind === 'blobs') {
      const offset = Number(query.offset)
      const part = box.blobs.get(name)?.subarray(offset, offset + Number(query.length))
      return part ? { status: 200, body: part } : refusal('missing')
    }
    if (kind === 'logs') {
      const records = box.logs.get(name)?.records ?? []
      const from = records.findLastIndex(({ id }) => id === query.after) + 1
      const log = stateOf(box.logs.get(name))
      return json({ log, fromStart: from === 0, records: records.slice(from, from + this.pageRecords) })
    }
    const logs = [...box.logs].map(([each, log]) => [each, stateOf(log)]).filter(([, state]) => state)
    return json({ notice: box.notice, logs: Object.fromEntries(logs) })
  }

  #write(box: Box, method: string, name: string, query: Record<string, string>, body: Uint8Array): Answer {
    const before = box.logs.get(name)
    if (stateOf(before)?.head !== query.after) return refusal('conflict')
    const size = box.blobs.get(query.blob ?? '')?.length
    if (query.blob && !size) return refusal('missing')
    const record = {
      id: query.id ?? '',
      data: toBase64Url(body),
      ...(query.blob && size && { blob: { name: query.blob, size } }),
    }
    const appends = before && method === 'POST'
    const log = appends
      ? { ...before, records: [...before.records, record] }
      : { first: record.id, records: [record] }
    const growth = (stateOf(log)?.bytes ?? 0) - (stateOf(before)?.bytes ?? 0)
    const used = [...box.logs.values()].reduce((sum, each) => sum + (stateOf(each)?.bytes ?? 0), 0)
    if (growth > 0 && used + growth > this.quotaBytes) return refusal('full')
    if (!appends) for (const { blob } of before?.records ?? []) box.blobs.delete(blob?.name ?? '')
    box.logs.set(name, log)
    return json(stateOf(log))
  }
}
