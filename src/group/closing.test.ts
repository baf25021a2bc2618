import { expect, test } from 'vitest'
import { openInternalGroup } from './open-internal-group.ts'
import { createSecret } from './secret.ts'

test('a subscriber that calls `close` while the group closes gets the same promise', async () => {
  const group = await openInternalGroup({ secret: createSecret() })
  const seen = []
  const stop = group.subscribe(() => {
    stop()
    seen.push(group.close())
  })
  const closing = group.close()
  await closing
  expect(seen).toHaveLength(1)
  expect(seen[0]).toBe(closing)
})
