import { createHash } from 'node:crypto'
import type { LogState } from '../../net/mailbox/protocol.ts'
import { messageOf } from '../errors.ts'
import { DATABASE_MS, type MailboxLimits } from './limits.ts'
import { MAILBOX_SCRIPT } from './redis-script.ts'
import {
  deadlines,
  type Declined,
  type MailboxStorage,
  type NewNotice,
  type NewRecord,
  type Part,
  type StoredListing,
  type StoredPage,
  type StoredRecord,
  type Usage,
  type Visit,
} from './storage.ts'

const SCRIPT_HASH = createHash('sha1').update(MAILBOX_SCRIPT).digest('hex')

async function createRedisClient(url: string) {
  const { createClient, RESP_TYPES } = await import('@redis/client')
  return createClient({
    url,
    socket: { reconnectStrategy: false },
    commandOptions: { typeMapping: { [RESP_TYPES.BLOB_STRING]: Buffer } },
  })
}

interface Connection {
  readonly client: Awaited<ReturnType<typeof createRedisClient>>
  readonly ready: Promise<unknown>
}

/** Boxes in Redis or Valkey, for several instances. It has its own connection, so a blob never delays the relay. */
export class RedisStorage implements MailboxStorage {
  readonly #url: string
  readonly #limits: MailboxLimits
  #connection: Connection | undefined
  #closed = false

  private constructor(url: string, limits: MailboxLimits) {
    this.#url = url
    this.#limits = limits
  }

  static async open(
    url: string,
    limits: MailboxLimits,
    warn: (message: string) => void,
  ): Promise<RedisStorage> {
    const storage = new RedisStorage(url, limits)
    try {
      await storage.usage()
    } catch (error) {
      await storage.close()
      throw error
    }
    // Some hosts forbid INFO.
    const info = String(await storage.#send(['INFO']).catch(() => ''))
    if (!info.includes('aof_enabled:1')) {
      warn('Redis reports no append-only file, so its restart loses confirmed writes. Set "appendonly yes".')
    }
    if (info.includes('maxmemory_policy:allkeys')) {
      warn(
        'Redis may evict parts of the mailbox when it is short of memory. Set "maxmemory-policy noeviction".',
      )
    }
    return storage
  }

  create(visit: Visit): Promise<'created' | 'full'> {
    return this.#visit<never, 'created' | 'full'>('create', visit, {})
  }

  async list(visit: Visit): Promise<StoredListing> {
    const [notice, pairs] = await this.#visit<[Buffer | null, Buffer[]]>('list', visit, {})
    const logs = pairs.flatMap((name, index) =>
      index % 2 ? [] : [[String(name), stateOf(pairs[index + 1])]],
    )
    return { notice, logs: Object.fromEntries(logs) }
  }

  async read(visit: Visit, log: string, after: string | undefined): Promise<StoredPage> {
    type Reply = [Buffer | null, number, [Buffer, Buffer][]]
    const [state, start, records] = await this.#visit<Reply>('read', visit, { log, after })
    return { log: state && stateOf(state), fromStart: start === 0, records: records.map(recordOf) }
  }

  async write(visit: Visit, { data, ...record }: NewRecord): Promise<LogState | Declined> {
    const reply = await this.#visit<[Buffer], Declined>('write', visit, record, data)
    return typeof reply === 'string' ? reply : stateOf(reply[0])
  }

  async readBlob(visit: Visit, blob: string, offset: number, length: number): Promise<Buffer | 'missing'> {
    return onlyOf(await this.#visit<[Buffer], 'missing'>('readBlob', visit, { blob, offset, length }))
  }

  async writePart(visit: Visit, { data, ...part }: Part): Promise<number | Declined> {
    return onlyOf(await this.#visit<[number], Declined>('writePart', visit, part, data))
  }

  async freeze(visit: Visit, { data, ...condition }: NewNotice): Promise<Buffer | Declined> {
    return onlyOf(await this.#visit<[Buffer], Declined>('freeze', visit, condition, data))
  }

  async expire(now: number): Promise<{ boxes: number; blobs: number }> {
    const [boxes, blobs] = await this.#run<[number, number]>({ operation: 'expire', now })
    return { boxes, blobs }
  }

  /** Rewriting the append-only file is up to Redis and whoever runs it. */
  async scrub(): Promise<void> {}

  async usage(): Promise<Usage> {
    const [boxes, bytes, stagedBytes] = await this.#run<[number, number, number]>({ operation: 'usage' })
    return { boxes, bytes, stagedBytes }
  }

  async close(): Promise<void> {
    this.#closed = true
    if (this.#connection) this.#drop(this.#connection)
  }

  #visit<Reply, Word = never>(operation: string, { box, now }: Visit, fields: object, data?: Buffer) {
    const { groupBytes, totalBytes, groupStagedBytes, totalStagedBytes } = this.#limits
    const limits = { groupBytes, totalBytes, groupStagedBytes, totalStagedBytes }
    return this.#run<Reply | Word>(
      { ...fields, operation, box, limits, deadlines: deadlines(now, this.#limits) },
      data,
    )
  }

  /** The script answers with a list, or with one word such as `conflict`. */
  async #run<Reply>(call: object, data: Buffer = Buffer.alloc(0)): Promise<Reply> {
    const args = ['0', JSON.stringify(call), data]
    const reply = await this.#send(['EVALSHA', SCRIPT_HASH, ...args]).catch((error: unknown) => {
      if (!messageOf(error).startsWith('NOSCRIPT')) throw error
      return this.#send(['EVAL', MAILBOX_SCRIPT, ...args])
    })
    return (Buffer.isBuffer(reply) ? String(reply) : reply) as Reply
  }

  /** Connects when there is need, and gives up a connection that does not answer: a cut cable closes no socket. */
  async #send(command: (string | Buffer)[]): Promise<unknown> {
    const connection = this.#connection ?? (await this.#connect())
    let deadline: NodeJS.Timeout | undefined
    return new Promise((resolve, reject) => {
      deadline = setTimeout(() => {
        reject(new Error('Redis does not answer'))
        this.#drop(connection)
      }, DATABASE_MS)
      connection.ready.then(() => connection.client.sendCommand(command)).then(resolve, reject)
    }).finally(() => clearTimeout(deadline))
  }

  async #connect(): Promise<Connection> {
    const client = await createRedisClient(this.#url)
    if (this.#closed) throw new Error('the connection to Redis is closed')
    if (this.#connection) return this.#connection
    const drop = () => this.#drop(connection)
    const connection: Connection = { client, ready: client.on('error', drop).connect() }
    connection.ready.catch(drop)
    return (this.#connection = connection)
  }

  #drop(connection: Connection): void {
    if (this.#connection === connection) this.#connection = undefined
    if (connection.client.isOpen) connection.client.destroy()
  }
}

const stateOf = (json: Buffer | undefined): LogState => JSON.parse(String(json))

function recordOf([header, data]: [Buffer, Buffer]): StoredRecord {
  const [id = '', name, size] = String(header).split(' ')
  return { id, data, ...(name !== undefined && { blob: { name, size: Number(size) } }) }
}

function onlyOf<Value, Word extends string>(reply: [Value] | Word): Value | Word {
  return typeof reply === 'string' ? reply : reply[0]
}
