import { expect, test } from 'vitest'
import { mount, publish } from '../testing/mount.ts'
import { AddressUsage, clientAddress } from './addresses.ts'
import * as limits from './limits.ts'

const code = (number: number) => `code:${String(number).padStart(6, '0')}`
const ALL_CODES = Array.from({ length: limits.MAX_CODES_PER_ADDRESS }, (_, index) => code(index))
const TOO_MANY_CODES = [1008, 'Too many codes tried from this address']

async function useEveryCode(client): Promise<void> {
  for (const topic of ALL_CODES) client.send(publish(topic))
  await client.received()
}

test('a token bucket refills at its rate, and no further than its burst', () => {
  const spent = (...steps: [amount: number, atMs: number][]) => {
    const bucket = new limits.TokenBucket({ burst: 10, perSecond: 2 })
    return steps.map(([amount, atMs]) => bucket.spend(amount, atMs))
  }
  expect(spent([10, 0], [2, 1000], [1, 1000])).toEqual([true, true, false])
  expect(spent([10, 60_000], [1, 60_000])).toEqual([true, false])
})

test('an address has only so many codes, over all of its sockets', async () => {
  const server = await mount()
  const neighbour = await server.subscriber(code(0))
  await useEveryCode(await server.connect())

  for (const message of [publish(code(999)), { type: 'subscribe', topics: [code(999)] }]) {
    const guesser = await server.connect()
    guesser.send(message)
    expect(await guesser.closed).toEqual(TOO_MANY_CODES)
  }
  const partner = await server.subscriber(code(0), 'quick-match')
  partner.send(publish(code(0), 'again'))
  await partner.received()
  expect(await neighbour.received()).toEqual([publish(code(0)), publish(code(0), 'again')])
})

test('used codes are forgotten after the window', () => {
  const usage = new AddressUsage()
  for (const topic of ALL_CODES) usage.mayUse('school', topic, 0)
  usage.forgetOldCodes(limits.CODE_WINDOW_MS - 1)
  expect(usage.mayUse('school', code(999), limits.CODE_WINDOW_MS - 1)).toBe(false)
  usage.forgetOldCodes(limits.CODE_WINDOW_MS)
  expect(usage.mayUse('school', code(999), limits.CODE_WINDOW_MS)).toBe(true)
})

test.each([
  [undefined, TOO_MANY_CODES],
  ['X-Forwarded-For', publish(code(999))],
])('with the address header %s, another forwarded address gets %j', async (addressHeader, outcome) => {
  const server = await mount({ addressHeader })
  await useEveryCode(await server.connect({ 'X-Forwarded-For': '192.0.2.1' }))
  const other = await server.connect({ 'X-Forwarded-For': '192.0.2.2' })
  other.send({ type: 'subscribe', topics: [code(999)] })
  other.send(publish(code(999)))
  expect(await Promise.race([other.closed, other.next()])).toEqual(outcome)
})

test.each([
  ['192.0.2.9, 192.0.2.1', '192.0.2.1'],
  ['192.0.2.1:5000', '192.0.2.1'],
  ['::ffff:192.0.2.1', '192.0.2.1'],
  ['2001:DB8:0:0:1:2:3:4', '2001:db8:0:0'],
  ['[2001:db8::5]:5000', '2001:db8:0:0'],
  ['2001:db8::7:1:2:3:4', '2001:db8:0:7'],
  ['unknown', '127.0.0.1'],
  [undefined, '127.0.0.1'],
])('the header %s counts against %s', (value, address) => {
  const request = { headers: { 'x-real-ip': value }, socket: { remoteAddress: '127.0.0.1' } }
  expect(clientAddress(request, 'X-Real-IP')).toBe(address)
})

test('the limit on sockets counts those that an address holds now', async () => {
  const server = await mount({ addressHeader: 'From' })
  const school = { From: '192.0.2.1' }
  const first = await server.connect(school)
  for (let count = 1; count < limits.MAX_SOCKETS_PER_ADDRESS; count++) await server.connect(school)
  expect(await (await server.connect(school)).closed).toEqual([1008, 'At most 2000 sockets per address'])
  expect(await (await server.connect({ From: '192.0.2.2' })).received()).toEqual([])

  first.socket.close()
  await expect.poll(() => server.get('/metrics'), { timeout: 30_000 }).toContain('tandem_sockets 2000\n')
  expect(await (await server.connect(school)).received()).toEqual([])
})
