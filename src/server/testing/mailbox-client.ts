import { randomBytes } from 'node:crypto'
import * as v from 'valibot'
import { Listing, Page } from '../../net/mailbox/protocol.ts'

export const newName = (): string => randomBytes(12).toString('base64url')
export const newToken = (): string => randomBytes(32).toString('base64url')

type Query = Record<string, string | number | undefined>
type Body = string | Uint8Array

/** The protocol, request by request. An answer is its JSON, its bytes, or the reason for a refusal. */
export function mailboxClient(mailboxUrl: string, token = newToken(), headers: Record<string, string> = {}) {
  async function call(method: string, path: string, query: Query = {}, body?: Body): Promise<unknown> {
    const given = Object.entries(query).flatMap(([key, value]) =>
      value === undefined ? [] : `${key}=${value}`,
    )
    const response = await fetch(`${mailboxUrl}${path}${given.length > 0 ? '?' : ''}${given.join('&')}`, {
      method,
      headers: { Authorization: `Bearer ${token}`, ...headers },
      body: typeof body === 'object' ? new Uint8Array(body) : body,
    })
    if (response.headers.get('content-type') !== 'application/json')
      return Buffer.from(await response.arrayBuffer())
    const answer = await response.json()
    return response.ok ? answer : answer.error
  }
  const read = async (log: string, after?: string) =>
    v.parse(Page, await call('GET', `/logs/${log}`, { after }))

  return {
    url: mailboxUrl,
    token,
    call,
    read,
    list: async () => v.parse(Listing, await call('GET', '')),
    append: (log: string, query: Query, data: Body = 'record') => call('POST', `/logs/${log}`, query, data),
    replace: (log: string, query: Query, data: Body = 'snapshot') => call('PUT', `/logs/${log}`, query, data),
    upload: (blob: string, offset: number, size: number, data: Body) =>
      call('PUT', `/blobs/${blob}`, { offset, size }, data),
    download: (blob: string, offset: number, length: number) =>
      call('GET', `/blobs/${blob}`, { offset, length }),
    freeze: (notice: Body, query: Query = {}) => call('PUT', '/notice', query, notice),
    /** Of the whole log, page by page. */
    async ids(log: string): Promise<string[]> {
      const ids: string[] = []
      for (;;) {
        const { records } = await read(log, ids.at(-1))
        if (records.length === 0) return ids
        ids.push(...records.map(({ id }) => id))
      }
    },
  }
}
