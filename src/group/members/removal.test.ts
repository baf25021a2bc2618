import { randomBytes } from 'node:crypto'
import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest'
import { toBase64Url } from '../../base/codecs.ts'
import { topicOf } from '../../net/mesh.ts'
import { memoryStorage } from '../../store/storage/memory.ts'
import { SERVER } from '../../testing/simulated-network.ts'
import { nextSecret, readSecret, writeSecret } from '../secret.ts'
import { Household, pass, soon } from '../testing/household.ts'
import { watchForNotice } from './notice-board.ts'
import { DeviceKeys } from './notice.ts'

let home
beforeEach(async () => {
  vi.useFakeTimers()
  vi.spyOn(console, 'warn').mockImplementation(() => {})
  home = new Household()
  for (const name of ['ann', 'bo', 'cy', 'thief'])
    await home.visit(name, ({ store }) => store.put(name, 'before'))
})
afterEach(() => {
  vi.useRealTimers()
  vi.restoreAllMocks()
})

const THIEF = 'device-thief'
const BEFORE = { ann: 'before', bo: 'before', cy: 'before', thief: 'before' }
const contentOf = ({ store }) => Object.fromEntries(store.entries())
const namesFor = ({ group }) => group.members().map(({ name }) => name)
const removeThief = () => home.visit('ann', ({ group }) => group.remove(THIEF))

/** A device that acts on no notice, as a changed program would. */
const stubborn = (name) => home.phone(name, { bare: true, mailbox: false })

test('members are remembered with their names, and stores with theirs', async () => {
  await home.visit('bo', ({ group }) => group.openStore('photos'))
  await home.visit('ann')
  home.network.setServerUp(false)
  const { group } = await home.phone('ann')
  expect(group.members()).toEqual(
    ['bo', 'cy', 'thief'].map((name) => ({
      id: `device-${name}`,
      name,
      path: 'none',
      lastSeen: expect.any(Number),
    })),
  )
  expect(group.storeNames()).toEqual(['list', 'photos'])

  home.network.setServerUp(true)
  const bo = await home.phone('bo')
  await pass(20_000)
  expect(group.members()[0].path).toBe('relay')
  await soon(bo.group.close())
  await pass(100)
  expect(group.members()[0].path).toBe('none')
  expect(Date.now() - group.members()[0].lastSeen).toBeLessThan(200)
})

test('public keys are worked out once, and again if the private ones change or the memo is damaged', () => {
  let kept
  const memo = { read: () => kept, write: vi.fn((value) => (kept = value)) }
  const [seed, other] = [randomBytes(32), randomBytes(32)]
  const writesFor = (each) => {
    const { public: keys } = new DeviceKeys(each, 'group', THIEF, memo)
    expect(JSON.stringify(keys)).toBe(JSON.stringify(new DeviceKeys(each, 'group', THIEF).public))
    return memo.write.mock.calls.length
  }
  expect([seed, seed, other].map(writesFor)).toEqual([1, 1, 2])
  kept.signingKey = 'damaged'
  expect(writesFor(other)).toBe(3)
})

test('of four devices one is removed while another is away with unsent edits', async () => {
  const [ann, bo, thief] = [await home.phone('ann'), await home.phone('bo'), await stubborn('thief')]
  const cy = await home.phone('cy')
  await pass(2000)
  cy.host.cutOff = true
  await cy.store.put('cy', 'unsent')
  await pass(60_000)

  await soon(ann.group.remove(THIEF))
  await Promise.all([
    ann.store.put('ann', 'after'),
    bo.store.put('bo', 'after'),
    thief.store.put('thief', 'after'),
  ])
  cy.host.cutOff = false
  await pass(40_000)

  for (const phone of [ann, bo, cy]) {
    expect(contentOf(phone)).toEqual({ ann: 'after', bo: 'after', cy: 'unsent', thief: 'before' })
    expect([phone.group.secret(), namesFor(phone).length]).toEqual([ann.group.secret(), 2])
  }
  expect(contentOf(thief)).toEqual({ ...BEFORE, thief: 'after' })
  expect(ann.group.secret()).not.toBe(home.secret)
})

test('a device that comes back reads the slot before it meets the removed one', async () => {
  await removeThief()
  const thief = await stubborn('thief')
  await thief.store.put('thief', 'after')
  // The mailbox is far slower than the relay.
  const host = home.network.addHost({ webrtc: false })
  const { fetch } = host
  host.fetch = (url, init) => new Promise((resolve) => setTimeout(resolve, 1000)).then(() => fetch(url, init))
  vi.spyOn(home.network, 'addHost').mockReturnValueOnce(host)
  const bo = await home.phone('bo')
  await bo.store.put('bo', 'after')
  await pass(20_000)
  expect([bo.store.get('thief'), thief.store.get('bo')]).toEqual(['before', 'before'])
})

test('the removed device keeps its data, stops, and can be invited again', async () => {
  const ann = await removeThief()
  await home.visit('ann', ({ store }) => store.put('ann', 'after'))
  const thief = await home.phone('thief')
  await thief.store.put('late', true)
  await expect(soon(thief.store.delivered())).rejects.toMatchObject({ code: 'REMOVED' })
  await expect(thief.group.remove(ann.id)).rejects.toMatchObject({ code: 'REMOVED' })
  expect(await soon(thief.store.synced())).toEqual([])
  expect(contentOf(thief)).toEqual({ ...BEFORE, late: true })
  await soon(thief.group.close())
  await home.visit('thief', ({ group }) =>
    expect(group.status()).toMatchObject({ removed: true, server: 'none' }),
  )
  expect(contentOf(await home.visit('bo'))).toEqual({ ...BEFORE, ann: 'after' })

  const again = await home.visit('thief', undefined, { secret: ann.group.secret() })
  expect([again.group.status().removed, again.store.get('ann')]).toEqual([false, 'after'])
  expect(namesFor(await home.visit('bo'))).toEqual(['ann', 'cy', 'thief'])
})

test.each([
  ['the first', () => home.secret],
  ['the newest', (newest) => newest],
])('a program may pass %s secret', async (_name, choose) => {
  const secret = choose((await removeThief()).group.secret())
  const ann = await home.visit('ann', ({ group }) => group.remove('device-cy'), { secret })
  const bo = await home.visit('bo', undefined, { secret })
  expect([contentOf(bo), bo.group.secret(), namesFor(bo)]).toEqual([BEFORE, ann.group.secret(), ['ann']])
})

test("a secret that the removed device makes up with the group's id is not taken", async () => {
  const ann = await removeThief()
  const secret = writeSecret({ ...nextSecret(readSecret(home.secret)), epoch: 9 })
  for (const name of ['ann', 'bo'])
    expect((await home.visit(name, undefined, { secret })).group.secret()).toBe(ann.group.secret())
})

test('a device invited afterwards gets everything, also of stores that the remover never opened', async () => {
  await home.visit('bo', async ({ group }) =>
    (await group.openStore('photos')).put('cat', new Uint8Array(randomBytes(50_000))),
  )
  const ann = await removeThief()
  await home.visit(
    'new',
    async (phone) => {
      const photos = await phone.group.openStore('photos')
      await photos.synced()
      expect([contentOf(phone), photos.get('cat').length, namesFor(phone)]).toEqual([
        BEFORE,
        50_000,
        ['ann', 'bo', 'cy'],
      ])
    },
    { secret: ann.group.secret() },
  )
})

test('once the frozen logs are copied, no other follower downloads them', async () => {
  await home.visit('cy', async ({ group }) =>
    (await group.openStore('photos')).put('cat', new Uint8Array(randomBytes(100_000))),
  )
  const ann = await removeThief()
  const traffic = home.meter()
  for (const name of ['ann', 'bo']) expect((await home.visit(name)).group.secret()).toBe(ann.group.secret())
  expect(traffic().down).toBeLessThan(50_000)
})

test('what the frozen logs hold outlives a remover that crashes', async () => {
  await home.visit('cy', ({ store }) => store.put('cy', 'only in the mailbox'))
  const ann = await home.phone('ann')
  home.mailbox.intercept = ({ url }, answer) => (url.includes('/notice') && ann.host.crash(), answer())
  void ann.group.remove(THIEF)
  await pass(5000)
  const bo = await home.visit('bo')
  expect(contentOf(await home.visit('new', undefined, { secret: bo.group.secret() })).cy).toBe(
    'only in the mailbox',
  )
  expect((await home.visit('ann')).group.secret()).toBe(bo.group.secret())
})

describe('at the same moment', () => {
  const race = async (first, second) => {
    const phones = [await home.phone('ann'), await home.phone('bo')]
    await pass(2000)
    const results = await soon(
      Promise.allSettled([phones[0].group.remove(first), phones[1].group.remove(second)]),
    )
    await pass(5000)
    return { phones, codes: results.map(({ reason }) => reason?.code) }
  }

  test('two removals end with both gone', async () => {
    const { phones, codes } = await race(THIEF, 'device-cy')
    expect([codes, phones.map(namesFor)]).toEqual([
      [undefined, undefined],
      [['bo'], ['ann']],
    ])
    for (const name of ['thief', 'cy']) expect((await home.visit(name)).group.status().removed).toBe(true)
  })

  test('two who remove the same device both succeed, with one new secret', async () => {
    const { phones, codes } = await race(THIEF, THIEF)
    expect([codes, phones.map(({ group }) => readSecret(group.secret()).epoch)]).toEqual([
      [undefined, undefined],
      [1, 1],
    ])
  })

  test('of two who remove each other one stays', async () => {
    const { phones, codes } = await race('device-bo', 'device-ann')
    expect(codes.filter(Boolean)).toEqual(['REMOVED'])
    expect(phones.filter(({ group }) => group.status().removed)).toHaveLength(1)
  })

  test('a double tap removes once', async () => {
    const ann = await home.visit('ann', ({ group }) =>
      Promise.all([group.remove(THIEF), group.remove(THIEF)]),
    )
    expect(readSecret(ann.group.secret()).epoch).toBe(1)
  })

  test('a device that enters just before the notice is not left out', async () => {
    home.keepApart()
    const ann = await home.phone('ann')
    const { fetch } = ann.host
    let entering
    ann.host.fetch = async (url, init) => {
      if (url.includes('/notice')) await (entering ??= home.phone('new').then(({ store }) => store.synced()))
      return fetch(url, init)
    }
    await soon(ann.group.remove(THIEF))
    expect(namesFor(ann)).toEqual(['bo', 'cy', 'new'])
  })
})

test('remove() names what stands in its way, and changes nothing', async () => {
  const codeOf = async (id, options) => {
    const { group } = await home.phone('ann', options)
    const code = await soon(group.remove(id).catch((error) => error.code))
    expect(group.secret()).toBe(home.secret)
    await soon(group.close())
    return code
  }
  for (const id of ['nobody-at-all', 'device-ann', undefined]) expect(await codeOf(id)).toBe('UNKNOWN_MEMBER')
  expect(await codeOf(THIEF, { mailbox: false })).toBe('NO_MAILBOX')
  home.mailbox.intercept = () => 'silent'
  expect(await codeOf(THIEF)).toBe('NO_MAILBOX')
})

test('a device with no mailbox is told on the old topic, by any member, through several removals', async () => {
  await removeThief()
  await home.visit('ann', ({ group }) => group.remove('device-cy'))
  const ann = await home.phone('ann')
  await pass(60_000)
  const bo = await home.phone('bo', { mailbox: false })
  await bo.store.put('bo', 'after')
  await pass(5000)
  expect([bo.group.secret(), ann.store.get('bo')]).toEqual([ann.group.secret(), 'after'])
})

test('members post a lost notice again', async () => {
  const ann = await removeThief()
  home.mailbox.boxes.clear()
  await home.visit('ann')
  const bo = await home.visit('bo')
  expect([bo.group.secret(), contentOf(bo)]).toEqual([ann.group.secret(), BEFORE])
})

describe('a notice on the topic', () => {
  /** As the thief would write it, with its own keys under some id, to keep only itself and Bo. */
  async function publishNotice(asId) {
    const { storage } = await home.visit('thief', undefined, { mailbox: false })
    const secret = readSecret(home.secret)
    const seed = Buffer.from(await storage.setting('key', (stored) => stored), 'base64url')
    const keys = new DeviceKeys(seed, secret.group, asId)
    const notice = toBase64Url(keys.writeNotice(secret, new Map([[asId, { name: '', ...keys.public }]]), []))
    const topic = topicOf(secret.key)
    const socket = home.network.addHost().openSocket(SERVER, {
      opened: () => socket.send(JSON.stringify({ type: 'publish', topic, data: { notice } })),
      message: () => {},
    })
    await pass(5000)
  }

  test('is ignored if its signature is not by the pinned key', async () => {
    await home.visit('bo')
    const bo = await home.phone('bo')
    await publishNotice('device-ann')
    expect(bo.group.status().removed).toBe(false)
    await publishNotice(THIEF)
    expect(bo.group.status().removed).toBe(true)
  })

  test('loses to the one in the slot', async () => {
    const bo = await home.phone('bo')
    await pass(5000)
    home.network.tamper = () => []
    const ann = await removeThief()
    home.network.tamper = (text) => (text.includes('"notice"') ? [text] : [])
    await publishNotice(THIEF)
    expect([bo.group.status().removed, bo.group.secret()]).toEqual([false, ann.group.secret()])
  })

  test('reaches an invite that was open, or is made with the old secret', async () => {
    const withdrawn = []
    const invite = (name) =>
      watchForNotice(readSecret(home.secret), [SERVER], home.network.addHost(), () => withdrawn.push(name))
    const ann = await home.phone('ann')
    const stop = invite('open')
    await pass(5000)
    expect(withdrawn).toEqual([])
    await soon(ann.group.remove(THIEF))
    stop()
    invite('stale')
    await pass(2000)
    expect(new Set(withdrawn)).toEqual(new Set(['open', 'stale']))
  })
})

test('keys that a member writes over another card are not used', async () => {
  await home.visit('ann')
  // The thief enters under Bo's id, which puts its own keys on Bo's card.
  const impostor = await home.open('bo', { mailbox: true, storage: memoryStorage() })
  await soon(impostor.group.synced().then(() => impostor.group.close()))
  const ann = await removeThief()
  expect((await home.visit('bo')).group.secret()).toBe(ann.group.secret())
  const again = await home.open('bo', { mailbox: true, storage: impostor.storage })
  await soon(again.group.synced())
  expect(again.group.secret()).toBe(home.secret)
})
