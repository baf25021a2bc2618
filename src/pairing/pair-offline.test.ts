import { afterEach, beforeEach, expect, test, vi } from 'vitest'
import { openGroup } from '../group/open-group.ts'
import { deferred } from '../group/promises.ts'
import { WIRE_VERSION } from '../net/greeting.ts'
import { LOADED_LINK_CODE } from '../net/link-code.ts'
import { Mesh } from '../net/mesh.ts'
import { realPlatform } from '../net/platform.ts'
import { memoryLinks } from '../net/testing/memory-link.ts'
import { OfflineConnection } from '../net/webrtc/offline-connection.ts'
import { readInvite } from './invite/token.ts'
import { readOffer } from './offline/offline-code.ts'
import { inviteOffline, joinOffline } from './pair-offline.ts'

// The limits on each wait, with a fake clock. e2e/pairing/library-offline.spec.ts has real WebRTC.
vi.mock('../net/webrtc/offline-connection.ts')

let ends, addresses, onAccept, warn
beforeEach(() => {
  vi.useFakeTimers()
  ends = []
  addresses = [{ kind: 'ipv4', bytes: Uint8Array.of(192, 168, 0, 2), port: 5000 }]
  onAccept = () => link(ends[0], ends[1])
  warn = vi.spyOn(console, 'warn').mockImplementation(() => {})
  vi.mocked(OfflineConnection).mockImplementation(function () {
    const end = { ...deferred(), closed: false }
    const password = String(ends.push(end)).repeat(22)
    const describe = async () => ({ ufrag: 'name', password, fingerprint: new Uint8Array(32), addresses })
    const close = () => (end.closed = true)
    return { links: end.promise, offer: describe, answer: describe, accept: async () => onAccept(), close }
  })
})
afterEach(() => {
  vi.clearAllTimers()
  vi.useRealTimers()
  warn.mockRestore()
})

const pass = (ms) => vi.advanceTimersByTimeAsync(ms)
const coded = (code) => expect.objectContaining({ name: 'GroupError', code })

function link(...pair) {
  const [pairing, group] = [memoryLinks(), memoryLinks()]
  pair.forEach((end, at) => end.resolve({ pairing: pairing[at], group: group[at] }))
}

/** Each side's story is its progress, and then its end. */
async function showCodes() {
  const stories = [[], []]
  const inviter = await inviteOffline({ onProgress: (progress) => stories[0].push(progress) })
  const joiner = await joinOffline(inviter.offer, { onProgress: (progress) => stories[1].push(progress) })
  for (const [at, { paired }] of [inviter, joiner].entries())
    paired.then(
      () => stories[at].push('paired'),
      ({ code }) => stories[at].push(code),
    )
  await pass(0)
  return { inviter, joiner, told: () => stories.map((story) => story.join(' ')) }
}

const leftOver = () => ends.filter(({ closed }) => !closed).length + vi.getTimerCount()

test('a reply that is never taken ends both sides after five minutes', async () => {
  const { inviter, joiner, told } = await showCodes()
  await pass(299_000)
  expect(told()).toEqual(['connecting waiting', 'connecting waiting no-answer'])
  await pass(1000)
  expect(told()).toEqual(['connecting waiting CODE_SPENT', 'connecting waiting no-answer NO_LINK'])
  expect(() => inviter.takeReply(joiner.reply)).toThrow(coded('CODE_SPENT'))
  expect(leftOver()).toBe(0)
})

test('a network that gives no link is reported after 8 s, and given up after 30', async () => {
  onAccept = () => {}
  const { inviter, joiner, told } = await showCodes()
  const second = await joinOffline(inviter.offer)
  inviter.takeReply(joiner.reply)
  expect(() => inviter.takeReply(second.reply)).toThrow(coded('INVITE_SPENT'))
  await pass(8000)
  expect(told()[0]).toBe('connecting waiting connecting no-answer')
  await pass(22_000)
  expect([told()[0], ends[0].closed]).toEqual(['connecting waiting connecting no-answer NO_LINK', true])
  expect(warn.mock.calls, 'Of the joiner that does not listen').toEqual([[expect.stringContaining('Wi-Fi')]])
})

test.each([
  ['neither device has an address', () => (addresses = [])],
  ['the browser refuses the reply', () => (onAccept = () => Promise.reject(new Error('Bad description')))],
])('the inviter gives up at once if %s', async (_, arrange) => {
  arrange()
  const { inviter, joiner, told } = await showCodes()
  inviter.takeReply(joiner.reply)
  await pass(0)
  expect([told()[0], ends[0].closed]).toEqual([expect.stringMatching(/ NO_LINK$/), true])
})

test('a link that dies within the exchange ends both sides', async () => {
  onAccept = () => ends.forEach((end) => link(end))
  const { inviter, joiner, told } = await showCodes()
  inviter.takeReply(joiner.reply)
  await pass(30_000)
  for (const story of told()) expect(story).toBe('connecting waiting connecting no-answer NO_LINK')
  expect(leftOver()).toBe(0)
})

test('a joiner of an older version ends the offer, which has only that one link', async () => {
  const { inviter, joiner, told } = await showCodes()
  const secret = readInvite(readOffer(inviter.offer).invite)
  const device = { id: 'other-release', name: '', version: WIRE_VERSION - 1 }
  const older = new Mesh({
    code: LOADED_LINK_CODE,
    secret,
    device,
    servers: [],
    platform: realPlatform([]),
    onChange() {},
  })
  onAccept = () => link(ends[0], { resolve: ({ pairing }) => older.adopt(pairing, { path: 'direct' }) })
  inviter.takeReply(joiner.reply)
  await pass(5000)
  expect(told()[0]).toBe('connecting waiting connecting peer-outdated PEER_OUTDATED')
})

test('a link that no group takes is closed with a warning', async () => {
  const { inviter, joiner } = await showCodes()
  inviter.takeReply(joiner.reply)
  await pass(0)
  const [{ secret, connect }] = await Promise.all([inviter.paired, joiner.paired])
  await pass(30_000)
  expect(warn).toHaveBeenCalledWith(expect.stringContaining('connect(group) was not called'))
  expect(vi.getTimerCount()).toBe(0)
  const group = await openGroup({ secret })
  expect(() => connect(group)).toThrow(coded('NO_LINK'))
  await group.close()
  expect(() => connect(group)).toThrow(coded('CLOSED'))
})
