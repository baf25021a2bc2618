import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { mkdirSync, writeFileSync } from 'node:fs'
import { connect, createServer } from 'node:net'
import { join } from 'node:path'
import { setImmediate } from 'node:timers/promises'
import { build } from 'vite'
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest'
import { ROOT } from '../../scripts/paths.mjs'
import { openInternalGroup } from '../../src/group/open-internal-group.ts'
import { createSecret } from '../../src/group/secret.ts'
import { openMatch } from '../../src/match/open-match.ts'
import { connectTo, publish } from '../../src/server/testing/mount.ts'
import { hasRedis, startRedis } from '../../src/server/testing/redis.ts'
import { scratchFolder } from '../../src/testing/doc-examples.ts'
import { companyOf, diaryGame } from '../../src/testing/players.ts'

const until = (condition: () => unknown) => vi.waitUntil(condition, 50_000)
vi.setConfig({ testTimeout: 180_000 })

const built = scratchFolder()
beforeAll(async () => {
  const outDir = join(built.path, 'command')
  await build({
    configFile: join(ROOT, 'vite.lib.config.ts'),
    mode: 'command',
    logLevel: 'error',
    build: { outDir },
  })
  mkdirSync(join(built.path, 'app'))
  writeFileSync(join(built.path, 'app/index.html'), '')
}, 60_000)
afterAll(built.remove)

/** `tandem serve` in a process of its own. */
async function serve(...flags: string[]) {
  const args = [
    join(built.path, 'command/tandem.js'),
    'serve',
    '--host',
    '127.0.0.1',
    '--port',
    '0',
    ...flags,
  ]
  const child = spawn(process.execPath, args, { stdio: ['ignore', 'pipe', 'inherit'] })
  onTestFinished(() => void child.kill('SIGKILL'))
  const port = Number(/localhost:(\d+)/.exec(String(await once(child.stdout, 'data')))[1])
  const metrics = async () => (await fetch(`http://127.0.0.1:${port}/metrics`)).text()
  return { child, port, metrics, url: `ws://127.0.0.1:${port}/signal` }
}

/** One address that hands connections to the living instances in turn. */
async function balance(instances): Promise<string> {
  let turn = 0
  const balancer = createServer((front) => {
    const living = instances.filter(({ child }) => !child.killed)
    const back = connect(living[turn++ % living.length].port, '127.0.0.1')
    front.on('error', () => back.destroy()).pipe(back)
    back.on('error', () => front.destroy()).pipe(front)
  })
  await once(balancer.listen(0, '127.0.0.1'), 'listening')
  onTestFinished(() => void balancer.close())
  return `ws://127.0.0.1:${balancer.address().port}/signal`
}

async function openPair(aliceServers: string[], bobServers = aliceServers) {
  const secret = createSecret()
  const groups = [
    await openInternalGroup({ secret, deviceId: 'device-alice', servers: aliceServers }),
    await openInternalGroup({ secret, deviceId: 'device-bob', servers: bobServers }),
  ]
  for (const group of groups) onTestFinished(() => group.close())
  await until(() => groups.every((group) => group.peers()[0]?.path === 'relay'))
  return groups
}

/** Plays a match, with `trouble` in the middle. Both must end with all that happened before it and after it. */
async function playThrough(groups, trouble: (players) => Promise<unknown>): Promise<void> {
  const loadGame = async () => ({ game: diaryGame })
  const players = await Promise.all(
    groups.map((group, index) =>
      openMatch({ group, company: companyOf([group.deviceId], [groups[1 - index].deviceId]), loadGame }),
    ),
  )
  onTestFinished(() => players.forEach((player) => player.close()))
  const [alice, bob] = players
  const steer = (heading: number) =>
    until(() => {
      if (bob.view()?.board.state.B.some((entry) => entry[1] === heading)) return true
      if (bob.view()?.board.pending.B.length === 0) bob.send('B', heading)
      return false
    })
  for (const player of players) player.setShown(true)
  alice.takeSeat({ game: 'diary', options: { ticks: 100_000 }, seat: 'A' })
  await steer(1)
  const before = bob.view().board

  await trouble(players)
  const { tick } = alice.view().board
  await until(() => bob.view().board.tick > tick + 10)
  await steer(3)
  alice.leave()
  await until(() => players.every((player) => player.view().board.phase === 'over'))
  expect(bob.view().board.id).toBe(before.id)
  expect(bob.view().board.state).toEqual(alice.view().board.state)
  expect(bob.view().board.state.B.slice(0, before.state.B.length)).toEqual(before.state.B)
}

test('junk, oversized and too-frequent messages close that one socket, while a pair plays on', async () => {
  const { url, metrics } = await serve()
  const offences = [
    ['{', 1008, 'Not a signalling message'],
    ['x'.repeat(70_000), 1009, 'At most 65536 bytes per message'],
    ['{"type":"ping"}', 1008, 'Too many messages'],
    [JSON.stringify(publish('own')), 1008, 'Too many messages'],
    [JSON.stringify(publish('own', 'x'.repeat(60_000))), 1008, 'Too much data'],
  ]
  await playThrough(await openPair([url]), async () => {
    for (const [text, code, reason] of offences) {
      const { socket, closed } = await connectTo(url)
      while (socket.readyState === socket.OPEN) {
        for (let count = 0; count < 100 && socket.bufferedAmount < 1e6; count++) socket.send(text)
        await setImmediate()
      }
      expect(await closed).toEqual([code, reason])
    }
  })
  const drops = (await metrics()).match(/(?<=cause=.*\} )\d+/g)
  expect(drops.reduce((sum, count) => sum + Number(count), 0)).toBe(offences.length)
})

test('a 4 MB value and 100,000 keys pass at full speed, within every limit', async () => {
  const { url, metrics } = await serve()
  const [here, there] = await Promise.all((await openPair([url])).map((group) => group.openStore('bulk')))
  await here.put('large', new Uint8Array(4_194_303).fill(7))
  for (let first = 0; first < 100_000; first += 100) {
    await here.transact((tx) => {
      for (let key = first; key < first + 100; key++) tx.put(`key ${key}`, key)
    })
    await setImmediate()
  }
  await until(() => there.get('key 99999') !== undefined)
  expect([there.get('large').length, there.entries('key').length]).toEqual([4_194_303, 100_000])
  expect(await metrics()).not.toMatch(/cause=.*\} [1-9]/)
})

describe.skipIf(!hasRedis)('two instances with a real Redis', () => {
  async function cluster() {
    const redis = await startRedis()
    return { redis, instances: await Promise.all([serve('--redis', redis.url), serve('--redis', redis.url)]) }
  }

  test('a match across instances outlasts a restart of Redis, and they then shut down cleanly', async () => {
    const { redis, instances } = await cluster()
    await playThrough(await openPair([instances[0].url], [instances[1].url]), async (players) => {
      await redis.kill()
      await until(() => players.every((player) => player.view().board.phase === 'paused'))
      await redis.restart()
    })
    for (const { child } of instances) {
      child.kill('SIGTERM')
      expect(await once(child, 'exit')).toEqual([0, null])
    }
  })

  test.each([
    ['sit behind one address', async (instances) => [await balance(instances)]],
    ['list both', async (instances) => instances.map(({ url }) => url)],
  ])('killing an instance loses no match of devices that %s', async (_way, serversOf) => {
    const { instances } = await cluster()
    await playThrough(await openPair(await serversOf(instances)), async () => {
      expect(await instances[0].metrics()).toMatch(/tandem_sockets [1-9]/)
      instances[0].child.kill('SIGKILL')
      await once(instances[0].child, 'exit')
    })
  })
})
