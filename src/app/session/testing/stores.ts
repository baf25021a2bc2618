import { onTestFinished } from 'vitest'
import type { InternalGroup, SharedStore } from '../../../group/internal.ts'
import { openInternalGroup } from '../../../group/open-internal-group.ts'
import { createSecret } from '../../../group/secret.ts'
import { memoryStorage } from '../../../store/storage/memory.ts'
import { pull, type TestReplica } from '../../../testing/replicas.ts'

/** A group that reaches nobody, so that a test says when its stores meet others. */
export async function openAlone(deviceId: string, now: () => number = Date.now): Promise<InternalGroup> {
  const group = await openInternalGroup({ secret: createSecret(), storage: memoryStorage(), deviceId, now })
  onTestFinished(() => group.close())
  return group
}

export function carry(from: SharedStore, to: SharedStore): void {
  pull(to.replica as TestReplica, from.replica as TestReplica)
}

export function meet(...stores: readonly SharedStore[]): void {
  for (const from of stores) for (const to of stores) if (from !== to) carry(from, to)
}
