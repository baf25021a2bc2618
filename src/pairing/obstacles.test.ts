import { afterEach, beforeEach, expect, test, vi } from 'vitest'
import { WIRE_VERSION } from '../net/greeting.ts'
import { LOADED_LINK_CODE } from '../net/link-code.ts'
import { Mesh } from '../net/mesh.ts'
import { realPlatform } from '../net/platform.ts'
import { REFUSALS } from '../server/signalling/limits.ts'
import { SERVER, SimulatedNetwork } from '../testing/simulated-network.ts'
import { createCode, rendezvousOf } from './code/code.ts'
import { createInvite, readInvite } from './invite/token.ts'
import { inviteByCode, inviteByToken, joinByCode, joinByToken } from './pair-devices.ts'
import { MatchQueue } from './quick-match/queue.ts'
import { findStranger } from './quick-match/quick-match.ts'

vi.mock('../net/platform.ts')

const OTHER_SERVER = 'ws://other.test/signal'
const servers = [SERVER]

let network, refusals, dials, warn
beforeEach(() => {
  vi.useFakeTimers()
  network = new SimulatedNetwork()
  refusals = {}
  dials = 0
  warn = vi.spyOn(console, 'warn').mockImplementation(() => {})
  vi.mocked(realPlatform).mockImplementation(addHost)
})
afterEach(() => {
  vi.clearAllTimers()
  vi.useRealTimers()
  warn.mockRestore()
})

/** As our server does, a refusing one lets the socket open, and may answer a ping, before it closes it. */
function addHost() {
  const host = network.addHost({ webrtc: false })
  function openSocket(url, listener) {
    dials++
    if (!refusals[url]) return host.openSocket(url, listener)
    const [code, reason] = refusals[url]
    setTimeout(() => listener.opened(), 20)
    setTimeout(() => listener.message('{"type":"pong"}'), 30)
    setTimeout(() => listener.closed({ code, reason }), 40)
    return { send() {}, close() {} }
  }
  return { ...host, openSocket }
}

const pass = (ms) => vi.advanceTimersByTimeAsync(ms)

function follow(promise) {
  const outcome = { is: 'waiting' }
  promise.then(
    () => (outcome.is = 'paired'),
    (error) => (outcome.is = error.code),
  )
  return outcome
}

const WAYS = {
  inviteByCode: (options) => inviteByCode({ confirm: () => true, ...options }).paired,
  joinByCode: (options, code = createCode()) => joinByCode(code, { onCheck() {}, ...options }),
  inviteByToken: (options) => inviteByToken(options).paired,
  joinByToken: (options, invite = createInvite()) => joinByToken(invite, options),
}

test.each(['inviteByCode', 'joinByCode'])('%s ends at the first refusal of its code', async (way) => {
  refusals[SERVER] = REFUSALS.codes
  const outcome = follow(WAYS[way]({ servers }))
  await pass(100)
  expect([outcome.is, dials, vi.getTimerCount()]).toEqual(['TOO_MANY_CODES', 1, 0])
})

test.each(Object.keys(WAYS).flatMap((way) => ['full', 'address'].map((cause) => [way, cause])))(
  '%s gives up on a server that keeps refusing it as %s',
  async (way, cause) => {
    refusals[SERVER] = REFUSALS[cause]
    const outcome = follow(WAYS[way]({ servers }))
    await pass(5500)
    expect([outcome.is, dials, vi.getTimerCount()]).toEqual(['SERVER_REFUSED', 6, 0])
  },
)

test('a server that is full for a moment only delays a pairing', async () => {
  refusals[SERVER] = REFUSALS.full
  const { invite, paired } = inviteByToken({ servers })
  const inviter = follow(paired)
  await pass(3000)
  refusals = {}
  await pass(10_000)
  const joiner = follow(joinByToken(invite, { servers }))
  await pass(1000)
  expect([inviter.is, joiner.is]).toEqual(['paired', 'paired'])
})

test('a code that one server refuses pairs through another', async () => {
  refusals[OTHER_SERVER] = REFUSALS.codes
  network.latencyMs = 200
  const options = { servers: [OTHER_SERVER, SERVER] }
  const { code, paired } = inviteByCode({ ...options, confirm: () => true })
  const outcomes = [follow(paired), follow(WAYS.joinByCode(options, code))]
  await pass(20_000)
  expect(outcomes.map(({ is }) => is)).toEqual(['paired', 'paired'])
})

test('a code that one server refuses does not wait for ever for a dead one', async () => {
  refusals[OTHER_SERVER] = REFUSALS.codes
  network.setServerUp(false)
  const outcome = follow(WAYS.joinByCode({ servers: [OTHER_SERVER, SERVER] }))
  await pass(5500)
  expect(outcome.is).toBe('TOO_MANY_CODES')
})

test('a joiner whose inviter never appears gives up when no code could still be open', async () => {
  const outcome = follow(WAYS.joinByCode({ servers }))
  await pass(5 * 60_000)
  expect(outcome.is).toBe('waiting')
  await pass(61_000)
  expect([outcome.is, vi.getTimerCount()]).toEqual(['CODE_SPENT', 0])
})

test('an inviter whose confirmed joiner is turned away gives up too', async () => {
  let confirm
  const { code, paired } = inviteByCode({ servers, confirm: () => new Promise((say) => (confirm = say)) })
  const inviter = follow(paired)
  await pass(100)
  const joiner = follow(WAYS.joinByCode({ servers }, code))
  // The joiner has its socket for the code, and is refused the one for the exchange that follows.
  refusals[SERVER] = REFUSALS.address
  await pass(1000)
  // The inviter's own socket for it is let in.
  refusals = {}
  confirm(true)
  await pass(0)
  refusals[SERVER] = REFUSALS.address
  await pass(61_000)
  expect([joiner.is, inviter.is]).toEqual(['SERVER_REFUSED', 'CODE_SPENT'])
})

test('with no server in reach, a token keeps trying and says so once', async () => {
  network.setServerUp(false)
  const outcome = follow(WAYS.joinByToken({ servers }))
  await pass(60_000)
  expect([outcome.is, warn.mock.calls]).toEqual(['waiting', [[expect.stringContaining('no server')]]])
})

function listen() {
  const heard = []
  return [heard, (progress) => void heard.push(progress)]
}

test.each(['joinByCode', 'joinByToken'])(
  '%s says after 5 s that nobody answers, or warns once',
  async (way) => {
    const [heard, onProgress] = listen()
    follow(WAYS[way]({ servers, onProgress }))
    follow(WAYS[way]({ servers }))
    expect(heard).toEqual([])
    await pass(4900)
    expect([heard, warn.mock.calls]).toEqual([['connecting', 'waiting'], []])
    await pass(600)
    expect(heard.slice(2)).toEqual(['no-answer'])
    network.setServerUp(false)
    await pass(3000)
    network.setServerUp(true)
    await pass(60_000)
    expect(heard.slice(3)).toEqual(['no-server', 'waiting', 'no-answer'])
    expect(warn.mock.calls).toEqual([[expect.stringContaining('No device answers')]])
  },
)

test('while a person takes a minute to compare symbols, both sides are only waiting', async () => {
  const [[inviter, onProgress], [joiner, hear]] = [listen(), listen()]
  const logged = vi.spyOn(console, 'error').mockImplementation(() => {})
  const confirm = () => new Promise((say) => setTimeout(say, 60_000, true))
  const { code, paired } = inviteByCode({ servers, confirm, onProgress })
  await pass(20_000)
  const faulty = (progress) => {
    hear(progress)
    throw new Error('A fault in the listener')
  }
  const outcomes = [follow(paired), follow(WAYS.joinByCode({ servers, onProgress: faulty }, code))]
  await pass(70_000)
  expect(outcomes.map(({ is }) => is)).toEqual(['paired', 'paired'])
  for (const heard of [inviter, joiner]) expect(heard).toEqual(['connecting', 'waiting'])
  expect(logged).toHaveBeenCalledTimes(2)
  logged.mockRestore()
})

test('progress names a refusal and the device that must update', async () => {
  const invite = createInvite()
  waitWithVersion(WIRE_VERSION + 1, { secret: readInvite(invite) })
  refusals[SERVER] = REFUSALS.full
  const [heard, onProgress] = listen()
  follow(joinByToken(invite, { servers, onProgress }))
  await pass(1000)
  expect(heard.at(-1)).toBe('refused')
  refusals = {}
  await pass(4000)
  expect(heard.at(-1)).toBe('outdated')
})

// Vitest fails on a rejection that nobody handles.
test.each([inviteByToken, inviteByCode])(
  'an aborted %o that nobody awaits leaves nothing behind',
  async (invite) => {
    const [[heard, onProgress], ending] = [listen(), new AbortController()]
    invite({ servers, confirm: () => true, signal: ending.signal, onProgress })
    ending.abort()
    await pass(100)
    expect([heard, vi.getTimerCount()]).toEqual([[], 0])
  },
)

function search() {
  const obstacles = []
  const { signal } = new AbortController()
  void findStranger({ servers, name: '', signal, onObstacle: (obstacle) => obstacles.push(obstacle) })
  return obstacles
}

test('a quick match reports a refusal once, and its end', async () => {
  refusals[SERVER] = REFUSALS.full
  const obstacles = search()
  await pass(20_000)
  refusals = {}
  await pass(2000)
  expect(obstacles).toEqual([null, 'refused', null])
})

/** The device's fields go into its greeting, so one of them can stand in for another release. */
function waitWithVersion(version, place) {
  const device = { id: 'other-release', name: '', version }
  return new Mesh({
    code: LOADED_LINK_CODE,
    ...place,
    device,
    servers,
    platform: addHost(),
    onMessage() {},
    onChange() {},
  })
}

test.each([
  [WIRE_VERSION - 1, 'PEER_OUTDATED'],
  [WIRE_VERSION + 1, 'OUTDATED'],
])('joining an inviter of version %i ends with %s', async (version, expected) => {
  const [invite, code] = [createInvite(), createCode()]
  waitWithVersion(version, { secret: readInvite(invite) })
  waitWithVersion(version, rendezvousOf(code))
  const outcomes = [follow(WAYS.joinByToken({ servers }, invite)), follow(WAYS.joinByCode({ servers }, code))]
  await pass(5500)
  expect(outcomes.map(({ is }) => is)).toEqual([expected, expected])
})

test('an invite outlasts a joiner of an older version', async () => {
  const { invite, paired } = inviteByToken({ servers })
  const inviter = follow(paired)
  waitWithVersion(WIRE_VERSION - 1, { secret: readInvite(invite) })
  await pass(20_000)
  expect(warn).toHaveBeenCalledWith(expect.stringContaining('Update that device'))
  const joiner = follow(joinByToken(invite, { servers }))
  await pass(1000)
  expect([inviter.is, joiner.is]).toEqual(['paired', 'paired'])
})

test('a quick match says that it met an older player, and goes on saying so', async () => {
  const onPair = ({ invite }) => waitWithVersion(WIRE_VERSION - 1, { secret: readInvite(invite) })
  const older = new MatchQueue({ servers, platform: addHost(), onPair })
  const obstacles = search()
  await pass(30_000)
  expect(obstacles).toEqual([null, 'theirs-older'])
  older.leave()
})
