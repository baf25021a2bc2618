// Appends to the mailboxes of many groups, on loopback: `npm run -s bench:mailbox [-- --json]`.
import { execFileSync, fork, spawn, spawnSync } from 'node:child_process'
import { randomBytes } from 'node:crypto'
import { once } from 'node:events'
import { mkdtempSync, rmSync, statSync } from 'node:fs'
import { Agent, createServer, request } from 'node:http'
import { availableParallelism, cpus, loadavg, tmpdir } from 'node:os'
import { join } from 'node:path'
import { type MountOptions, mountServer } from '../src/entries/server.ts'
import { SQLITE_FILE } from '../src/server/mailbox/sqlite-storage.ts'
import { boundAddress } from '../src/server/origins.ts'

const GROUPS = [1000, 10_000]
const SNAPSHOT_BYTES = 2000
const RECORD_BYTES = 200
const APPENDS_PER_GROUP = 5
const AT_ONCE = 32
const DEADLINE_MS = 15 * 60_000

interface Group {
  readonly headers: Record<string, string>
  readonly log: string
  head?: string
}

interface Database {
  readonly options: MountOptions
  /** Called once the server has closed. */
  bytes(): number
  cpuMs(): number
  stop(): Promise<unknown>
}

const newName = (): string => randomBytes(12).toString('base64url')

/** The server's process. It answers every message with its CPU time, and closes when its parent lets go. */
async function serve(options: MountOptions): Promise<void> {
  const http = createServer()
  const mounted = await mountServer(http, { ...options, addressHeader: 'X-Forwarded-For' })
  http.on('request', (request, response) => mounted.handle(request, response))
  await once(http.listen(0, '127.0.0.1'), 'listening')
  process.on('message', () => {
    const { user, system } = process.cpuUsage()
    process.send?.((user + system) / 1000)
  })
  process.on('disconnect', () => void mounted.close().then(() => process.exit()))
  process.send?.(boundAddress(http).port)
}

async function startSqlite(folder: string): Promise<Database> {
  const bytes = () => statSync(join(folder, SQLITE_FILE)).size
  return { options: { mailbox: folder }, bytes, cpuMs: () => 0, stop: async () => {} }
}

/** As durable as SQLite: it syncs its file before it answers. */
async function startRedis(folder: string): Promise<Database> {
  const probe = createServer().listen(0, '127.0.0.1')
  await once(probe, 'listening')
  const port = String(boundAddress(probe).port)
  await new Promise((resolve) => probe.close(resolve))
  const flags = ['--bind', '127.0.0.1', '--save', '', '--appendonly', 'yes', '--appendfsync', 'always']
  const redis = spawn('redis-server', ['--port', port, ...flags], { cwd: folder })
  process.once('exit', () => redis.kill())
  await new Promise((resolve) =>
    redis.stdout.on('data', (text) => String(text).includes('Ready to accept') && resolve(null)),
  )
  const info = (field: string) =>
    Number(
      new RegExp(`^${field}:(.*)`, 'm').exec(String(execFileSync('redis-cli', ['-p', port, 'info'])))?.[1],
    )
  const empty = info('used_memory')
  return {
    options: { mailbox: 'redis', redis: `redis://127.0.0.1:${port}` },
    bytes: () => info('used_memory') - empty,
    cpuMs: () => 1000 * (info('used_cpu_user') + info('used_cpu_sys')),
    stop: () => (redis.kill(), once(redis, 'exit')),
  }
}

/** Gives every group one more record, and returns how long each took. */
async function writeToAll(groups: Group[], port: number, agent: Agent): Promise<number[]> {
  const delays: number[] = []
  const queue = groups.values()
  async function writer(): Promise<void> {
    for (const group of queue) {
      const { headers, log, head } = group
      const [id, startedAt] = [newName(), performance.now()]
      const path = `/mailbox/logs/${log}?id=${id}${head ? `&after=${head}` : ''}`
      const sent = request({ host: '127.0.0.1', port, agent, path, headers, method: head ? 'POST' : 'PUT' })
      const [response] = await once(sent.end(randomBytes(head ? RECORD_BYTES : SNAPSHOT_BYTES)), 'response')
      if (response.statusCode !== 200) throw new Error(`A write was answered with ${response.statusCode}.`)
      await once(response.resume(), 'end')
      group.head = id
      delays.push(performance.now() - startedAt)
    }
  }
  await Promise.all(Array.from({ length: AT_ONCE }, writer))
  return delays
}

async function measure(name: string, start: (folder: string) => Promise<Database>, count: number) {
  const folder = mkdtempSync(join(tmpdir(), 'tandem-bench-'))
  process.once('exit', () => rmSync(folder, { recursive: true, force: true }))
  const database = await start(folder)
  const server = fork(import.meta.filename, ['--serve', JSON.stringify(database.options)])
  const [port] = await once(server, 'message')
  const cpuMs = async (): Promise<number> => {
    server.send('usage')
    return (await once(server, 'message'))[0] + database.cpuMs()
  }
  const groups = Array.from({ length: count }, (_, index) => ({
    log: newName(),
    headers: {
      Authorization: `Bearer ${randomBytes(32).toString('base64url')}`,
      // As from behind a proxy, with 50 groups to an address, so that the default limits hold.
      'X-Forwarded-For': `192.0.2.${Math.floor(index / 50)}`,
    },
  }))
  const agent = new Agent({ keepAlive: true })
  await writeToAll(groups, port, agent)

  const [cpuBefore, startedAt] = [await cpuMs(), performance.now()]
  const delays: number[] = []
  for (let round = 0; round < APPENDS_PER_GROUP; round++)
    delays.push(...(await writeToAll(groups, port, agent)))
  const seconds = (performance.now() - startedAt) / 1000
  const cpu = (await cpuMs()) - cpuBefore
  agent.destroy()
  server.disconnect()
  await once(server, 'exit')
  const bytes = database.bytes()
  await database.stop()

  delays.sort((a, b) => a - b)
  const percentile = (share: number) => Math.round(delays[Math.floor(share * delays.length)] ?? NaN)
  return {
    database: name,
    groups: count,
    appendsPerSecond: Math.round(delays.length / seconds),
    medianMs: percentile(0.5),
    p99Ms: percentile(0.99),
    cpuUsPerAppend: Math.round((1000 * cpu) / delays.length),
    bytesPerGroup: Math.round(bytes / count),
  }
}

async function main(): Promise<void> {
  setTimeout(() => {
    console.error(`The benchmark did not finish within ${DEADLINE_MS / 1000} s.`)
    process.exit(1)
  }, DEADLINE_MS).unref()

  const results = []
  for (const count of GROUPS) results.push(await measure('SQLite', startSqlite, count))
  if (spawnSync('redis-server', ['--version']).status === 0) {
    for (const count of GROUPS) results.push(await measure('Redis', startRedis, count))
  } else console.error('Left out: Redis, which needs redis-server.')

  const load = loadavg()[0]?.toFixed(1)
  const hardware = `${availableParallelism()} cores of ${cpus()[0]?.model}, Node ${process.version}, load ${load}`
  if (process.argv.includes('--json')) return console.log(JSON.stringify({ hardware, results }, null, 2))
  console.log(
    `${APPENDS_PER_GROUP} appends of ${RECORD_BYTES} B to each group, ${AT_ONCE} at once; ${hardware}`,
  )
  console.table(results)
}

await (process.argv[2] === '--serve' ? serve(JSON.parse(process.argv[3]!)) : main())
