import { spawn } from 'node:child_process'
import { randomBytes, randomInt } from 'node:crypto'
import { once } from 'node:events'
import { mkdir, mkdtemp, rm } from 'node:fs/promises'
import { join } from 'node:path'
import { build } from 'vite'
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest'
import { mailboxClient, newName, newToken } from '../testing/mailbox-client.ts'
import { temporaryFolder } from '../../testing/folders.ts'

const LOG = 'log-00000001'
let outDir: string

// Node 20 cannot run TypeScript. The bundle lies inside the checkout, where packages resolve.
beforeAll(async () => {
  await mkdir('.builds', { recursive: true })
  outDir = await mkdtemp(join('.builds', 'serve-'))
  const ssr = join(import.meta.dirname, '../testing/serve.ts')
  await build({ configFile: false, publicDir: false, logLevel: 'error', build: { ssr, outDir } })
}, 60_000)

afterAll(() => rm(outDir, { recursive: true }))

async function spawnServer(folder: string, token: string) {
  const child = spawn(process.execPath, [join(outDir, 'serve.js'), folder], {
    stdio: ['pipe', 'pipe', 'inherit'],
  })
  const kill = () => void child.kill('SIGKILL')
  onTestFinished(kill)
  const exited = once(child, 'exit')
  const [printed] = await Promise.race([once(child.stdout, 'data'), exited])
  return { group: mailboxClient(`${String(printed).trim()}/mailbox`, token), kill, exited }
}

test('two processes that start on one new folder build one log, with no append lost or doubled', async () => {
  const [folder, token] = [temporaryFolder(), newToken()]
  const servers = await Promise.all([spawnServer(folder, token), spawnServer(folder, token)])
  const confirmed: string[] = []
  await Promise.all(
    [...servers, ...servers].map(async ({ group }) => {
      for (let count = 0; count < 15;) {
        const [id, after] = [newName(), (await group.list()).logs[LOG]?.head]
        const answer = await (after ? group.append : group.replace)(LOG, { id, after })
        if (answer === 'conflict') continue
        expect(answer).toMatchObject({ head: id })
        confirmed.push(id)
        count++
      }
    }),
  )
  for (const { group } of servers) expect((await group.ids(LOG)).sort()).toEqual(confirmed.sort())
})

test(
  'kill -9 in the middle of writing loses nothing that was confirmed, 20 times of 20',
  { timeout: 300_000 },
  async () => {
    const [folder, token] = [temporaryFolder(), newToken()]
    /** What each log holds, and what it holds if the write that was under way got through. */
    const logs = Array.from({ length: 4 }, () => ({
      name: newName(),
      confirmed: [] as string[],
      hoped: [] as string[],
    }))

    for (let kills = 0; ; kills++) {
      const { group, kill, exited } = await spawnServer(folder, token)
      for (const log of logs) {
        const ids = await group.ids(log.name)
        expect([log.confirmed, log.hoped], `after ${kills} kills`).toContainEqual(ids)
        log.confirmed = ids
      }
      if (kills === 20) break

      let writesLeft = randomInt(5, 30)
      const writers = logs.map(async (log) => {
        for (;;) {
          const [id, after] = [newName(), log.confirmed.at(-1)]
          const replaces = after === undefined || randomInt(10) === 0
          log.hoped = replaces ? [id] : [...log.confirmed, id]
          const write = replaces ? group.replace : group.append
          const answer = await write(log.name, { id, after }, randomBytes(randomInt(20_000))).catch(
            () => null,
          )
          if (answer === null) return
          expect(answer).toMatchObject({ head: id })
          log.confirmed = log.hoped
          if (--writesLeft === 0) kill()
        }
      })
      await Promise.all(writers)
      expect(await exited).toEqual([null, 'SIGKILL'])
    }
  },
)
