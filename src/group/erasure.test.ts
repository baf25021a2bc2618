import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { fileStorage } from '../entries/node.ts'
import { memoryStorage } from '../store/storage/memory.ts'
import { temporaryFolder } from '../testing/folders.ts'
import { openGroup } from './open-group.ts'
import { createSecret, readSecret } from './secret.ts'

/** Each returns the storage for programs, and the one that shows what is in it. */
const STORAGES = {
  memory: () => Array(2).fill(memoryStorage()),
  'a folder': () => Array(2).fill(fileStorage(temporaryFolder())),
  "a program's own": () => {
    const disk = memoryStorage()
    return [Object.fromEntries(['deviceId', 'open', 'erase'].map((method) => [method, disk[method]])), disk]
  },
}

describe.each(Object.keys(STORAGES))('erase() in %s', (kind) => {
  async function setUp() {
    const [[storage, disk], secret] = [STORAGES[kind](), createSecret()]
    async function open(name, options) {
      const group = await openGroup({ secret, storage, ...options })
      onTestFinished(() => group.close())
      return { group, store: await group.openStore(name) }
    }
    const left = async () => (await disk.names()).filter((name) => name.includes(readSecret(secret).group))
    return { open, left }
  }

  test('takes every store of the group, opened or not, and no other group', async () => {
    const { open, left } = await setUp()
    const other = { secret: createSecret() }
    for (const [name, options] of [['old'], ['old', other]]) {
      const { group, store } = await open(name, options)
      await store.put('a', 1)
      await group.close()
    }
    const { group, store } = await open('new')
    void store.put('a', 1)
    await Promise.all([group.erase(), group.erase()])
    expect(await left()).toEqual([])
    await expect(group.openStore('new')).rejects.toMatchObject({ code: 'CLOSED' })
    expect((await open('old', other)).store.get('a')).toBe(1)

    const again = await open('old')
    expect([again.store.entries(), again.group.storeNames()]).toEqual([[], ['old']])
    await again.store.put('b', 2)
  })

  test('closes another open, which writes nothing back', async () => {
    const { open, left } = await setUp()
    const first = await open('list')
    await first.store.put('a', 1)
    const second = await open('list')
    await first.group.erase()
    await expect(second.store.put('b', 2)).rejects.toMatchObject({ code: expect.stringMatching(/^STOR/) })
    await expect(second.group.openStore('more')).rejects.toMatchObject({ code: 'CLOSED' })
    await second.group.close()
    expect(await left()).toEqual([])
  })
})

test('another open of the folder closes by itself, though it writes nothing', async () => {
  const [folder, secret] = [temporaryFolder(), createSecret()]
  const open = () => openGroup({ secret, storage: fileStorage(folder) })
  const [first, idle] = [await open(), await open()]
  onTestFinished(() => idle.close())
  await (await idle.openStore('list')).put('a', 1)
  await first.erase()
  await vi.waitFor(() => expect(() => idle.send('wave', 1)).toThrow('closed'), 4000)
  await idle.close()
  expect(await fileStorage(folder).names()).toEqual([])
})

test('a storage that fails to erase says so, and a second try finishes', async () => {
  const disk = memoryStorage()
  const failures = [new Error('The disk is busy')]
  const erase = (name) => (failures.length > 0 ? Promise.reject(failures.pop()) : disk.erase(name))
  const group = await openGroup({ secret: createSecret(), storage: { ...disk, erase } })
  await expect(group.erase()).rejects.toMatchObject({ code: 'STORAGE_FAILED' })
  await group.erase()
  expect(await disk.names()).toEqual([])
})
