import { systemClock } from '../base/clock.ts'
import { compareGenerations } from '../store/document/generation.ts'
import { Replica, type ReplicaOptions } from '../store/replica.ts'
import { memoryStorage } from '../store/storage/memory.ts'
import type { AppliedUpdate, Change } from '../store/types.ts'

export type TestReplica = Replica<Record<string, unknown>>

/** The origin of merges in tests. */
export const PEER = {}

export function openReplica(options: Partial<ReplicaOptions> = {}): Promise<TestReplica> {
  return Replica.open({
    name: 'test',
    clock: systemClock,
    deviceId: 'alice',
    now: () => 1e12,
    storage: memoryStorage(),
    ...options,
  })
}

export function pull(into: TestReplica, from: TestReplica): void {
  if (compareGenerations(into.generation(), from.generation()) !== 0)
    into.meet(from.generation(), snapshotOf(from), PEER)
  else into.merge(from.updateSince(into.stateVector()), PEER)
}

export function exchange(a: TestReplica, b: TestReplica): void {
  pull(a, b)
  pull(b, a)
}

export function snapshotOf(replica: TestReplica): Uint8Array {
  return replica.updateSince(new Map())
}

export function recordUpdates(replica: TestReplica): AppliedUpdate[] {
  const updates: AppliedUpdate[] = []
  replica.onUpdate((applied) => updates.push(applied))
  return updates
}

export function recordChanges(replica: TestReplica): Change[] {
  const changes: Change[] = []
  replica.subscribe((change) => changes.push(change))
  return changes
}

/** What a match's host writes at each tick. */
export function writeTick(replica: TestReplica, tick: number): Promise<void> {
  return replica.transact((transaction) => {
    transaction.put('array', String(tick % 10).repeat(225))
    transaction.put('A_Score', tick)
    transaction.put('B_Score', -tick)
  })
}
