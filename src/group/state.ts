import * as v from 'valibot'
import type { Replica } from '../store/replica.ts'
import type { Value } from '../store/types.ts'
import type { Memo } from '../sync/delivery.ts'

/** A write that storage refuses still takes effect, and `status().saving` tells of it. */
export function unawaited(write: Promise<void>): void {
  write.catch(() => {})
}

/**
 * What this device alone remembers of a group, in a store that is never synced.
 *
 * | Key                               | Value                                                 |
 * |-----------------------------------|-------------------------------------------------------|
 * | `secret/<epoch>`                  | A secret                                              |
 * | `notice/<epoch>`                  | The notice that ended it, and when                    |
 * | `pin/<roster>/<id>`               | The first card seen of a member                       |
 * | `keys`                            | This device's public keys                             |
 * | `seen/<id>`                       | When a member last came or went                       |
 * | `bookmark/<store>`                | How far its log has been read                         |
 * | `delivered/<store>`               | Its fingerprint when it was last delivered            |
 * | `stored/<name>`                   | True, where the storage cannot list its own names     |
 */
export class GroupState {
  readonly replica: Replica

  constructor(replica: Replica) {
    this.replica = replica
  }

  /** Undefined if it is missing or damaged. */
  read<T>(key: string, schema: v.GenericSchema<unknown, T>): T | undefined {
    const parsed = v.safeParse(schema, this.replica.get(key))
    return parsed.success ? parsed.output : undefined
  }

  write(key: string, value: Value): void {
    unawaited(this.replica.put(key, value))
  }

  memo(key: string): Memo {
    return { read: () => this.replica.get(key), write: (value) => this.write(key, value) }
  }
}

/** The values under a prefix that fit the schema, by the rest of their keys. */
export function readAll<T>(
  replica: Replica,
  prefix: string,
  schema: v.GenericSchema<unknown, T>,
): Map<string, T> {
  const found = new Map<string, T>()
  for (const [key, value] of replica.entries(prefix)) {
    const parsed = v.safeParse(schema, value)
    if (parsed.success) found.set(key.slice(prefix.length), parsed.output)
  }
  return found
}
