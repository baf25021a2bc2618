import { randomBytes } from 'node:crypto'
import { afterEach, describe, expect, onTestFinished, test, vi } from 'vitest'
import * as sealing from '../base/seal.ts'
import { fileStorage } from '../entries/node.ts'
import { realPlatform } from '../net/platform.ts'
import { bytesIn, startMailboxServer } from '../server/testing/mailbox.ts'
import { mount } from '../server/testing/mount.ts'
import { temporaryFolder } from '../testing/folders.ts'
import { internalOf } from './internal.ts'
import { openGroup } from './open-group.ts'
import { openInternalGroup } from './open-internal-group.ts'
import { createSecret } from './secret.ts'

vi.mock('../base/seal.ts', { spy: true })
afterEach(() => {
  vi.restoreAllMocks()
  vi.mocked(sealing.seal).mockReset()
  vi.mocked(sealing.unseal).mockReset()
})

const until = (group, isSo) =>
  new Promise((resolve) => (isSo() ? resolve() : group.subscribe(() => isSo() && resolve())))

async function open(options) {
  const group = await openGroup({ secret: createSecret(), ...options })
  onTestFinished(() => group.close())
  return group
}

test('three folders that are never open together converge, with a 4 MB value and a change of generation', async () => {
  const { origin } = await startMailboxServer()
  const [secret, photo] = [createSecret(), new Uint8Array(randomBytes(4_000_000))]
  const folders = [0, 1, 2].map(temporaryFolder)
  async function visit(at, act) {
    const group = await open({ secret, servers: [origin], mailbox: true, storage: fileStorage(folders[at]) })
    const store = await group.openStore('list')
    expect(await store.synced()).toEqual([])
    await act?.(store, internalOf(group).sharedStores()[0].replica)
    await store.delivered()
    await group.close()
    return store
  }
  await visit(0, (store) => Promise.all([store.put('milk', 1), store.put('eggs', 1)]))
  await visit(1, (store) => Promise.all([store.delete('milk'), store.put('photo', photo)]))
  await visit(2, (store, replica) => (replica.startGeneration(), store.put('eggs', 6)))
  for (const at of [0, 1]) {
    const store = await visit(at)
    expect([store.entries().map(([key]) => key), store.get('eggs')]).toEqual([['eggs', 'photo'], 6])
    expect(Buffer.from(photo).equals(store.get('photo'))).toBe(true)
  }
})

describe('the server is blind', () => {
  /** The bytes, and whatever they hold as base64 at any alignment or as hexadecimal, three levels down. */
  function decodings(bytes, depth = 3) {
    const runs = depth > 0 ? (bytes.toString('latin1').match(/[\w+/-]{12,}/g) ?? []) : []
    const inner = runs.flatMap((run) => [
      ...[0, 1, 2, 3].map((skip) => Buffer.from(run.slice(skip), 'base64')),
      Buffer.from(run, 'hex'),
    ])
    return [bytes, ...inner.flatMap((each) => decodings(each, depth - 1))]
  }

  /** Runs a group through all that it does with a server. Returns what shows in its database or its traffic. */
  async function findLeaks() {
    const { origin, folder } = await startMailboxServer()
    const [secret, traffic, real] = [createSecret(), [], realPlatform([])]
    const note = (data) => traffic.push(Buffer.from(data))
    const platform = {
      ...real,
      openSocket(url, listener) {
        const socket = real.openSocket(url, {
          ...listener,
          message: (text) => (note(text), listener.message(text)),
        })
        return { ...socket, send: (text) => (note(text), socket.send(text)) }
      },
      async fetch(url, init) {
        for (const part of [decodeURIComponent(url), JSON.stringify(init.headers), init.body ?? ''])
          note(part)
        const response = await real.fetch(url, init)
        const body = await response.arrayBuffer()
        note(body)
        return new Response(body, response)
      },
    }
    const join = (deviceName) =>
      openInternalGroup({ secret, servers: [origin], mailbox: true, deviceName, platform })
    const [ann, bo, cy] = await Promise.all(['Annabel Lee', 'Bonaventure', 'Cyrano de B'].map(join))
    const [store] = await Promise.all([ann, bo].map((group) => group.openStore('medicines')))
    await store.put('prescription', 'amoxicillin')
    await store.put('long letter', 'dear doctor, '.repeat(2000))
    await Promise.all([store.synced(), cy.synced()])
    const heard = new Promise((resolve) => bo.onMessage('whispering', resolve))
    ann.send('whispering', 'rendezvous at noon')
    await heard
    const stored = [await bytesIn(folder)]
    await ann.remove(cy.deviceId)
    await until(bo, () => bo.secret() === ann.secret())
    await Promise.all([ann, bo, cy].map((group) => group.close()))
    stored.push(await bytesIn(folder))

    const secrets = {
      key: ['prescription', 'long letter'],
      value: ['amoxicillin', 'dear doctor'],
      name: ['Annabel Lee', 'Bonaventure', 'Cyrano de B'],
      store: ['medicines'],
      id: [ann.deviceId, bo.deviceId, cy.deviceId],
      message: ['whispering', 'rendezvous'],
      secret: [
        secret.slice(0, 40),
        ann.secret().slice(0, 40),
        Buffer.from(secret, 'base64url').subarray(0, 32),
      ],
    }
    const leaksIn = (parts) => {
      const all = Buffer.concat(parts.flatMap((part) => decodings(part)))
      return Object.keys(secrets).filter((kind) => secrets[kind].some((text) => all.includes(text)))
    }
    return { database: leaksIn(stored), traffic: leaksIn(traffic) }
  }

  test('to keys, values, names, store names, device ids, messages and secrets', async () => {
    expect(await findLeaks()).toEqual({ database: [], traffic: [] })
  })

  test('but not with sealing off', async () => {
    for (const step of [sealing.seal, sealing.unseal])
      vi.mocked(step).mockImplementation((_key, bytes) => bytes)
    const found = expect.arrayContaining(['key', 'value', 'name', 'store', 'id'])
    expect(await findLeaks()).toEqual({ database: found, traffic: found })
  })
})

describe('mistakes are named, once', () => {
  async function warningsOf(options, count = 1) {
    const warn = vi.spyOn(console, 'warn').mockImplementation(() => {})
    for (let opens = 0; opens < count; opens++) await open(options)
    await vi.waitFor(() => expect(warn).toHaveBeenCalled(), 20_000)
    return warn.mock.calls.flat()
  }

  test('an option that is not known', async () => {
    expect(await warningsOf({ server: 'ws://127.0.0.1:1/signal' }, 2)).toEqual([
      expect.stringContaining('Did you mean "servers"?'),
    ])
  })

  test('a mailbox without a server', async () => {
    expect(await warningsOf({ mailbox: true }, 2)).toEqual([expect.stringContaining('names no server')])
  })

  test('a URL without /signal', async () => {
    const { origin } = await startMailboxServer()
    expect(await warningsOf({ servers: [origin.replace('http', 'ws')] }, 2)).toEqual([
      expect.stringContaining('listens at /signal'),
    ])
  })

  test('a server without a mailbox', async () => {
    const { url } = await mount()
    expect(await warningsOf({ servers: [url], mailbox: true })).toEqual([
      expect.stringContaining('--mailbox'),
    ])
  })

  test('a full mailbox', async () => {
    const { origin } = await startMailboxServer({ mailboxLimits: { groupBytes: 1 } })
    expect(await warningsOf({ servers: [origin], mailbox: true })).toEqual([
      'Tandem: The mailbox has no room for that.',
    ])
  })

  test("the relative URL in a server's config.json", async () => {
    await expect(open({ servers: ['signal'] })).rejects.toThrow("Give the server's own address")
  })
})

test('a group that closes with nothing to hand over is not shown as connecting', async () => {
  const group = await open({ servers: [(await startMailboxServer()).origin] })
  await group.close()
  expect(group.status().server).toBe('none')
})

test('status() follows the server and the mailbox, and subscribe() tells of each change', async () => {
  const server = await startMailboxServer()
  const group = await open({ servers: [`${server.origin}/`], mailbox: true })
  const calm = { saving: true, removed: false, outdated: null }
  expect(group.status()).toEqual({ server: 'connecting', mailbox: 'unavailable', ...calm })
  const shown = [group.status()]
  group.subscribe(() => shown.push(group.status()))
  await until(group, () => group.status().server === 'connected' && group.status().mailbox === 'ready')
  expect(shown).toHaveLength(3)
  await server.stop()
  await until(group, () => group.status().server === 'connecting')
  expect((await open({})).status()).toEqual({ server: 'none', mailbox: 'off', ...calm })
})
