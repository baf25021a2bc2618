import { once } from 'node:events'
import { connect } from 'node:net'
import { afterEach, describe, expect, onTestFinished, test, vi } from 'vitest'
import {
  MAX_BLOB_BYTES,
  MAX_NOTICE_BYTES,
  MAX_PART_BYTES,
  MAX_RECORD_BYTES,
} from '../../net/mailbox/protocol.ts'
import type { MountOptions } from '../options.ts'
import { mailboxClient, newToken } from '../testing/mailbox-client.ts'
import { startMailboxServer } from '../testing/mailbox.ts'
import { mount } from '../testing/mount.ts'
import { BYTES_PER_REQUEST, DAY_MS, MAX_ADDRESS_OPEN_BYTES, REQUEST_MS } from './limits.ts'

const [LOG, BLOB, A, B] = ['log-00000001', 'blob-0000001', 'record-0000a', 'record-0000b']
const EMPTY = { notice: null, logs: {} }
const PATIENCE = { timeout: 30_000 }

afterEach(() => vi.useRealTimers())

async function start(options: MountOptions = {}) {
  const server = await startMailboxServer({ addressHeader: 'X-Real-IP', ...options })
  const group = mailboxClient(server.mailboxUrl)
  return {
    server,
    group,
    newGroupAt: (address: string) => mailboxClient(server.mailboxUrl, newToken(), { 'X-Real-IP': address }),
    metrics: async () => (await fetch(`${server.origin}/metrics`)).text(),
    /** Sends the head of a request, and leaves its body to the test. */
    begin: (line: string, header: string) => {
      const socket = connect(Number(new URL(server.origin).port), '127.0.0.1').on('error', () => {})
      onTestFinished(() => void socket.destroy())
      socket.write(
        `${line} HTTP/1.1\r\nHost: test\r\nAuthorization: Bearer ${group.token}\r\n${header}\r\n\r\n`,
      )
      const closed = new Promise((resolve) => socket.on('close', resolve))
      return { socket, closed, answer: async () => String((await once(socket, 'data'))[0]) }
    },
  }
}

describe('validation', () => {
  test('without a token, nothing is read or written', async () => {
    const { server, group } = await start()
    await group.replace(LOG, { id: A })
    const write = `/logs/${LOG}?id=${B}&after=${A}`
    const requests = [
      ['GET', ''],
      ['GET', `/logs/${LOG}`],
      ['POST', write],
      ['PUT', write],
      ['PUT', '/notice'],
    ]
    for (const authorization of ['', group.token, 'Bearer short', `Basic ${group.token}`]) {
      for (const [method, path] of requests) {
        const response = await fetch(`${server.mailboxUrl}${path}`, { method, headers: { authorization } })
        expect([response.status, (await response.json()).error]).toEqual([401, 'unauthorized'])
      }
    }
    expect(await group.ids(LOG)).toEqual([A])
  })

  test('a malformed request is refused, and changes nothing', async () => {
    const { group } = await start()
    const requests: [string, string, string?][] = [
      ['DELETE', `/logs/${LOG}`],
      ['GET', '/logs'],
      ['GET', '/logs/short'],
      ['GET', `/logs/${LOG}/more`],
      ['GET', `/logs/${LOG}:other`],
      ['GET', `/logs/${LOG}?after=`],
      ['GET', '/other?route=GET'],
      ['POST', `/logs/${LOG}?id=${A}`],
      ['PUT', `/logs/${LOG}`],
      ['PUT', `/logs/${LOG}?id=${A}&blob=%00`],
      ['GET', `/blobs/${BLOB}?offset=-1&length=1`],
      ['GET', `/blobs/${BLOB}?offset=0&length=1e3`],
      ['PUT', `/blobs/${BLOB}?offset=0&size=1`, 'xx'],
      ['PUT', '/notice', ''],
      ['PUT', `/notice/${LOG}`, 'notice'],
      ['PUT', `/notice?after=${A}`, 'notice'],
    ]
    for (const [method, path, body] of requests) {
      expect(await group.call(method, path, {}, body), `${method} ${path}`).toBe('malformed')
    }
    expect(await group.list()).toEqual(EMPTY)
  })

  test.for([
    [`/logs/${LOG}?id=${A}`, MAX_RECORD_BYTES],
    [`/blobs/${BLOB}?offset=0&size=${MAX_BLOB_BYTES}`, MAX_PART_BYTES],
    ['/notice', MAX_NOTICE_BYTES],
  ] as const)('%s takes %i bytes, and refuses more before they are sent', async ([path, limit]) => {
    const { group, begin } = await start()
    const declared = begin(`PUT /mailbox${path}`, `Content-Length: ${limit + 1}`)
    expect(await declared.answer()).toMatch(/^HTTP\/1.1 413/)
    const endless = begin(`PUT /mailbox${path}`, 'Transfer-Encoding: chunked')
    endless.socket.write(`ffffffff\r\n${'x'.repeat(limit + 1)}`)
    expect(await endless.answer()).toMatch(/^HTTP\/1.1 413/)
    expect(await group.call('PUT', path, {}, Buffer.alloc(limit))).toBeTypeOf('object')
  })

  test('a record and a blob are held to the configured size', async () => {
    const { group } = await start({ mailboxLimits: { recordBytes: 3 } })
    expect(await group.replace(LOG, { id: A }, 'four')).toBe('too-large')
    expect(await group.upload(BLOB, 0, 4, 'x')).toBe('too-large')
    expect(await group.download(BLOB, 0, MAX_PART_BYTES + 1)).toBe('too-large')
    expect(await group.replace(LOG, { id: A }, 'one')).toMatchObject({ head: A })
  })

  test.for<MountOptions>([
    { mailbox: '' },
    { mailbox: 'redis' },
    { mailbox: 'redis://127.0.0.1' },
    { mailboxLimits: { groupBytes: 0 } },
    { mailboxLimits: { unusedDays: NaN } },
    { mailboxLimits: { recordBytes: MAX_BLOB_BYTES + 1 } },
    { mailboxLimits: JSON.parse('{ "quota": 1 }') },
  ])('the options %j are refused', async (options) => {
    await expect(mount(options)).rejects.toMatchObject({ code: 'invalid-option' })
  })
})

describe('an address', () => {
  test('has a rate, which its refused requests and its neighbours do not use up', async () => {
    vi.useFakeTimers({ toFake: ['Date'] })
    const { server, newGroupAt } = await start({ mailboxLimits: { requestBurst: 3, requestsPerSecond: 1 } })
    const ask = (address: string) => newGroupAt(address).call('GET', '')
    for (const expected of [EMPTY, EMPTY, EMPTY, 'rate', 'rate', 'rate']) {
      expect(await ask('192.0.2.1')).toEqual(expected)
    }
    expect(await ask('192.0.2.2')).toEqual(EMPTY)
    await server.pass(1000)
    expect([await ask('192.0.2.1'), await ask('192.0.2.1')]).toEqual([EMPTY, 'rate'])
  })

  test('is not locked out when the clock is set back', async () => {
    const { server, group } = await start()
    await group.list()
    await server.pass(-DAY_MS)
    expect(await group.list()).toEqual(EMPTY)
  })

  test('pays for bytes in both directions', async () => {
    vi.useFakeTimers({ toFake: ['Date'] })
    const { group } = await start({ mailboxLimits: { requestBurst: 6 } })
    const size = 2 * BYTES_PER_REQUEST
    await group.upload(BLOB, 0, size, Buffer.alloc(size))
    expect(await group.download(BLOB, 0, size)).toHaveLength(size)
    expect(await group.call('GET', '')).toBe('rate')
  })

  test('makes only so many groups a day, however many logs each starts with', async () => {
    const { server, newGroupAt } = await start({ mailboxLimits: { newGroupsPerDay: 2 } })
    const [first, second, third] = [newGroupAt('192.0.2.1'), newGroupAt('192.0.2.1'), newGroupAt('192.0.2.1')]
    await Promise.all([LOG, A, B].map((log) => first.replace(log, { id: A })))
    expect(await second.upload(BLOB, 0, 1, 'x')).toEqual({ held: 1 })
    expect([await third.replace(LOG, { id: A }), await third.freeze('notice')]).toEqual(['rate', 'rate'])
    expect(await first.append(LOG, { id: B, after: A })).toMatchObject({ head: B })
    expect(await newGroupAt('192.0.2.2').replace(LOG, { id: A })).toMatchObject({ head: A })
    await server.pass(DAY_MS)
    expect(await third.replace(LOG, { id: A })).toMatchObject({ head: A })
  })

  test('holds only so much memory with stalled uploads, and only for so long', async () => {
    const { group, begin } = await start()
    vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] })
    const stalled = []
    for (let held = 0; held < MAX_ADDRESS_OPEN_BYTES; held += MAX_PART_BYTES) {
      const line = `PUT /mailbox/blobs/${BLOB}?offset=0&size=${MAX_PART_BYTES}`
      const upload = begin(line, `Content-Length: ${MAX_PART_BYTES}\r\nExpect: 100-continue`)
      await upload.answer()
      stalled.push(upload.closed)
    }
    expect(await begin('GET /mailbox', 'Accept: */*').answer()).toMatch(/^HTTP\/1.1 429/)
    expect(await begin('GET /mailbox', 'X-Real-IP: 192.0.2.1').answer()).toMatch(/^HTTP\/1.1 200/)

    vi.advanceTimersByTime(REQUEST_MS)
    vi.useRealTimers()
    await Promise.all(stalled)
    await expect.poll(() => group.call('GET', ''), PATIENCE).toEqual(EMPTY)
  })
})

test('a page of another origin may use the mailbox and config.json, and sees refusals', async () => {
  const { server } = await start()
  for (const url of [`${server.mailboxUrl}/logs/${LOG}`, `${server.origin}/config.json`]) {
    const { status, headers } = await fetch(url, { method: 'OPTIONS' })
    expect([status, Object.fromEntries(headers)]).toMatchObject([
      204,
      {
        'access-control-allow-origin': '*',
        'access-control-allow-headers': expect.stringContaining('Authorization'),
        'access-control-allow-methods': url.endsWith('.json') ? 'GET' : 'GET, POST, PUT',
        'access-control-max-age': '86400',
      },
    ])
    expect(Object.fromEntries((await fetch(url)).headers)).toMatchObject({
      'access-control-allow-origin': '*',
      'cache-control': 'no-store',
    })
  }
})

test('config.json announces it, and other paths stay with the HTTP server', async () => {
  const { server } = await start()
  expect(await (await fetch(`${server.origin}/config.json`)).json()).toMatchObject({ mailbox: true })
  expect((await fetch(`${server.origin}/mailboxes`)).status).toBe(404)
  expect(await (await mount()).get('/mailbox')).toBe('ours')
})

test('metrics count, and name no token, log or address', async () => {
  const { server, group, metrics } = await start()
  await group.replace(LOG, { id: A }, 'four')
  await group.replace(LOG, { id: A }, 'x')
  await server.pass(0)
  expect((await metrics()).split('\n')).toEqual(
    expect.arrayContaining([
      'tandem_sockets 0',
      'tandem_mailbox_up 1',
      'tandem_mailbox_groups 1',
      'tandem_mailbox_requests_total 2',
      'tandem_mailbox_records_total 1',
      'tandem_mailbox_received_bytes_total 5',
      'tandem_mailbox_refusals_total{reason="conflict"} 1',
    ]),
  )
  expect(await metrics()).not.toMatch(new RegExp(`${group.token}|${LOG}|127\\.0`))
})
