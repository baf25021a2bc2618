import { messageOf, ServerError } from '../errors.ts'
import type { MountOptions } from '../options.ts'
import { DEFAULT_LIMITS } from './limits.ts'
import { Mailbox } from './mailbox.ts'
import { RedisStorage } from './redis-storage.ts'
import { SqliteStorage } from './sqlite-storage.ts'

/** The mailbox that the options ask for, if any. A database that cannot be used at the start is an error. */
export async function openMailbox(options: MountOptions, now: () => number): Promise<Mailbox | undefined> {
  const { mailbox: place, redis, mailboxLimits = {}, log = () => {} } = options
  if (place === undefined) return undefined
  const given = Object.entries(mailboxLimits).filter(([, value]) => value !== undefined)
  const limits = { ...DEFAULT_LIMITS, ...Object.fromEntries(given) }
  const opening =
    place === 'redis' && redis !== undefined
      ? RedisStorage.open(redis, limits, log)
      : SqliteStorage.open(place, limits)
  const storage = await opening.catch((error: unknown) => {
    throw new ServerError('mailbox-unusable', `Cannot keep the mailbox in ${place}: ${messageOf(error)}`)
  })
  const mailbox = new Mailbox(storage, { limits, now, log })
  await mailbox.sweep()
  return mailbox
}
