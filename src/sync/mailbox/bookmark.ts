/** Where a device has got to in a log, so that opening again fetches only what is new. */
import * as v from 'valibot'
import { LogState, Name } from '../../net/mailbox/protocol.ts'
import { compareGenerations } from '../../store/document/generation.ts'
import type { Replication } from '../../store/types.ts'
import type { Memo } from '../delivery.ts'
import { covers } from '../state-vector.ts'
import type { Cursor } from './log-reader.ts'

const Stored = v.object({
  ...LogState.entries,
  name: Name,
  generation: v.strictTuple([v.number(), v.number()]),
  clients: v.array(v.number()),
  clocks: v.array(v.number()),
  purgeAt: v.nullable(v.number()),
})

export interface Bookmark {
  /** At the log's head. */
  readonly cursor: Cursor
  readonly log: LogState
  /** When to fold deleted values out of the log, by the wall clock. */
  readonly purgeAt: number | null
}

/** It is stored apart from the data and may be ahead of it, so it counts only if the replica holds all that it covers. */
export function readBookmark(memo: Memo | null, logName: string, replica: Replication): Bookmark | null {
  const stored = v.safeParse(Stored, memo?.read())
  if (!stored.success || stored.output.name !== logName) return null
  const { name: _name, generation: place, clients, clocks, purgeAt, ...log } = stored.output
  const generation = { number: place[0], id: place[1] }
  const vector = new Map(clients.map((client, at) => [client, clocks[at] ?? Infinity]))
  const isHeld =
    compareGenerations(generation, replica.generation()) === 0 && covers(replica.stateVector(), vector)
  return isHeld ? { cursor: { id: log.head, generation, vector }, log, purgeAt } : null
}

export function writeBookmark(memo: Memo | null, name: string, { cursor, log, purgeAt }: Bookmark): void {
  const { generation, vector } = cursor
  const stored = {
    ...log,
    name,
    generation: [generation.number, generation.id],
    clients: [...vector.keys()],
    clocks: [...vector.values()],
    purgeAt,
  }
  if (memo && JSON.stringify(stored) !== JSON.stringify(memo.read())) memo.write(stored)
}
