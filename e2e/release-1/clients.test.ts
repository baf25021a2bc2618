// Release 1's own library, beside the server and the library as they are built now.
import { once } from 'node:events'
import { createServer } from 'node:http'
import * as present from 'tandem-kv'
import * as pairing from 'tandem-kv/pairing'
import { mountServer } from 'tandem-kv/server'
import { afterAll, beforeAll, expect, onTestFinished, test, vi } from 'vitest'
import * as release1 from './samples/client.js'

const http = createServer()
let server, servers
beforeAll(async () => {
  server = await mountServer(http)
  http.on('request', (request, response) => server.handle(request, response))
  await once(http.listen(0, '127.0.0.1'), 'listening')
  servers = [`ws://127.0.0.1:${http.address().port}/signal`]
})
afterAll(() => server.close().then(() => http.close()))

async function open(library, secret) {
  const group = await library.openGroup({ secret, servers })
  onTestFinished(() => group.close())
  return { group, store: await group.openStore('notes') }
}

function arrival(store, key) {
  return new Promise((resolve) => {
    const check = () => store.get(key) !== undefined && resolve(store.get(key))
    store.subscribe(check)
    check()
  })
}

function nextWarning() {
  return new Promise((resolve) => {
    const warn = vi.spyOn(console, 'warn').mockImplementation(resolve)
    onTestFinished(() => warn.mockRestore())
  })
}

test('two clients of release 1 pair and sync through the server, within its limits', async () => {
  const { code, paired } = release1.inviteByCode({ servers, confirm: () => true })
  const joined = await release1.joinByCode(code, { servers, onCheck() {} })
  const [here, there] = [await open(release1, (await paired).secret), await open(release1, joined.secret)]

  await here.store.put('photo', new Uint8Array(4_000_000).fill(7))
  await there.store.put('caption', 'Seven')
  expect((await arrival(there.store, 'photo')).length).toBe(4_000_000)
  expect(await arrival(here.store, 'caption')).toBe('Seven')

  const metrics = await (await fetch(`http://127.0.0.1:${http.address().port}/metrics`)).text()
  expect(metrics).not.toMatch(/cause=.*\} [1-9]/)
})

test.each(['first', 'second'])(
  'a client of release 1 that comes %s is named as the one to update',
  async (turn) => {
    const [secret, warning] = [present.createSecret(), nextWarning()]
    const libraries = turn === 'first' ? [release1, present] : [present, release1]
    const devices = [await open(libraries[0], secret), await open(libraries[1], secret)]
    await devices[0].store.put('key', 'value')

    expect(await warning).toContain('older version. Update that device')
    expect(devices.map(({ group }) => group.peers())).toEqual([[], []])
    expect(devices[1].store.entries()).toEqual([])
  },
)

test('joining an invite of release 1 fails, and says that the inviter must update', async () => {
  const offering = new AbortController()
  void nextWarning()
  const { invite, paired } = release1.inviteByToken({ servers, signal: offering.signal })
  await expect(pairing.joinByToken(invite, { servers })).rejects.toMatchObject({ code: 'PEER_OUTDATED' })
  offering.abort()
  await expect(paired).rejects.toMatchObject({ code: 'ABORTED' })
})
