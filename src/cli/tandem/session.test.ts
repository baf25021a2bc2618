import { randomBytes } from 'node:crypto'
import { setTimeout as delay } from 'node:timers/promises'
import { expect, onTestFinished, test, vi } from 'vitest'
import { openGroup } from '../../group/open-group.ts'
import { createSecret } from '../../group/secret.ts'
import { startMailboxServer } from '../../server/testing/mailbox.ts'
import { temporaryFolder } from '../../testing/folders.ts'
import { Folder } from './folder.ts'
import { startCommand } from './testing/terminal.ts'

test('copying the stores after a removal is progress, however long it takes', async () => {
  const [{ origin }, secret, dir] = [await startMailboxServer(), createSecret(), temporaryFolder()]
  const lost = await openGroup({ secret, servers: [origin], mailbox: true, deviceName: 'Lost' })
  for (let album = 0; album < 8; album++) {
    const store = await lost.openStore(`album ${album}`)
    await store.put('photo', new Uint8Array(randomBytes(20_000)))
    await store.delivered()
  }
  await lost.close()
  await new Folder(dir).save({ secret, server: origin, deviceId: 'device-ann', deviceName: 'Ann' }, undefined)

  // Each photo goes down and up again, which takes 8 s in all.
  const { fetch } = globalThis
  const slowLine = vi.spyOn(globalThis, 'fetch').mockImplementation(async (url, init) => {
    if (url.includes('/blobs/')) await delay(500)
    return fetch(url, init)
  })
  onTestFinished(() => slowLine.mockRestore())
  const { exitCode, stdout, stderr } = startCommand(['remove', 'Lost', '--timeout', '5', '--dir', dir], {
    isTTY: true,
  })
  expect([await exitCode, stdout()]).toEqual([0, expect.stringContaining('Removed Lost')])
  expect(stderr()).toContain('Transferring')
}, 60_000)
