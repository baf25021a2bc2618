import { expect, onTestFinished, test, vi } from 'vitest'
import { SINGLE } from '../testing/harmony-devices.ts'

test('encrypt and rekey warn once between them that nothing is encrypted at rest', async () => {
  const warn = vi.spyOn(console, 'warn').mockImplementation(() => {})
  onTestFinished(() => warn.mockRestore())
  // An earlier test in this process may have used the warning up.
  vi.resetModules()
  const { createKVManager } = await import('./distributed-kv-store.ts')
  const manager = createKVManager({ bundleName: 'secrets', context: {} })
  await manager.getKVStore('plain', SINGLE)
  expect(warn).not.toHaveBeenCalled()
  for (const storeId of ['first', 'second']) {
    const store = await manager.getKVStore(storeId, { ...SINGLE, encrypt: true })
    expect(warn).toHaveBeenCalledOnce()
    await store.rekey()
  }
  expect(warn.mock.calls).toEqual([[expect.stringMatching(/nothing is encrypted at rest/i)]])
})
