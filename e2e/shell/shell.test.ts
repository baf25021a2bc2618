import { randomBytes } from 'node:crypto'
import { existsSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { test as base, expect, vi } from 'vitest'
import { examplesIn } from '../../src/testing/doc-examples.ts'
import { Shell } from '../harness/shell.ts'

vi.setConfig({ testTimeout: 180_000, maxConcurrency: 4 })

// A command mostly waits to learn who is online, so the tests run side by side.
const test = base.extend<{ shell: Shell }>({
  shell: async ({ task: _task }, provide) => {
    const shell = new Shell()
    await provide(shell)
    await shell.close()
  },
})

test.concurrent("the README's five lines work, with the folder in its usual place", async ({ shell }) => {
  const { code } = examplesIn('README.md').find(({ title }) => title === 'shell')
  const [serve, ...commands] = code.match(/(?<=npx tandem )[^&#]+/g).map((line) => line.trim().split(' '))
  const { origin } = await shell.serve(...serve.slice(1))
  let token, inviting, printed
  for (const words of commands) {
    const running = shell.start(
      words.map((word) => ({ 'http://localhost:8080': origin, TOKEN: token })[word] ?? word),
    )
    if (words[0] === 'invite') {
      token = await running.prints(/^\S+(?=\n)/)
      inviting = running.ended
    } else {
      expect((printed = await running.ended)).toMatchObject({
        code: 0,
        stderr: expect.not.stringMatching(/\.\n/),
      })
      expect((await inviting)?.code ?? 0).toBe(0)
    }
  }
  expect(code).toContain(`# prints ${printed.stdout}\n`)
  if (process.platform === 'linux') expect(existsSync(join(shell.folder, 'tandem/tandem.db'))).toBe(true)
})

test.concurrent(
  'values of every kind, and a delete, reach a folder that is never open at the same time',
  async ({ shell }) => {
    const { origin } = await shell.serve('--mailbox', 'mail')
    await shell.group(`${origin}/`, 'ann', 'ben')
    const photo = randomBytes(4_000_000)
    writeFileSync(join(shell.folder, 'photo.jpg'), photo)
    await Promise.all([
      shell.run('ann', 'put', 'photos', 'cat', '--file', 'photo.jpg'),
      shell.run('ann', 'put', 'list', 'item/eggs', '{"count":6}', '--json'),
      shell.run('ann', 'put', 'list', 'item/gone', ''),
      shell.start(['put', 'list', 'note', '--dir', 'ann'], 'crème\r\n').ended,
    ])
    expect(await shell.run('ann', 'delete', 'list', 'item/gone', '--json')).toBe('{"delivered":true}\n')

    expect((await shell.attempt('ben', 'get', 'photos', 'cat')).bytes.equals(photo)).toBe(true)
    expect(await shell.run('ben', 'ls', 'list', 'item/')).toBe('item/eggs\n')
    expect(await shell.run('ben', 'get', 'list', 'note', '--offline')).toBe('crème\r\n')
    expect(await shell.run('ben', 'get', 'list', 'item/eggs', '--offline')).toBe('{"count":6}\n')
    expect(await shell.attempt('ben', 'get', 'list', 'item/gone', '--offline')).toMatchObject({
      code: 4,
      stdout: '',
    })
    expect((await shell.attempt('ben', 'ls', 'lsit')).code).toBe(4)
    expect(await shell.run('ben', 'ls', '--json')).toBe('["list","photos"]\n')

    const head = shell.start(['get', 'photos', 'cat', '--offline', '--dir', 'ben'])
    head.child.stdout.destroy()
    expect(await head.ended).toMatchObject({ code: 0, stderr: '' })

    const [exported] = await Promise.all([shell.run('ben', 'export'), shell.group(origin, 'other')])
    const importing = async () =>
      (await shell.start(['import', '--json', '--dir', 'other'], exported).ended).stdout
    expect(JSON.parse(await importing())).toEqual({ entries: 3, changed: 3, delivered: true })
    expect(JSON.parse(await importing())).toMatchObject({ changed: 0 })
    expect((await shell.run('other', 'export', '--offline')) === exported).toBe(true)
  },
)

test.concurrent('with no mailbox, keep holds stores made later, and survives kill -9', async ({ shell }) => {
  const { origin } = await shell.serve()
  await shell.group(origin, 'pi', 'ann', 'ben')
  const keep = shell.start(['keep', '--dir', 'pi'])
  await keep.prints(/Keeping/, 'stderr')
  await shell.run('ann', 'put', 'later', 'milk', '2')
  keep.child.kill('SIGKILL')
  await keep.ended

  const again = shell.start(['keep', '--dir', 'pi'])
  await again.prints(/^later\n/)
  expect(await shell.run('ben', 'get', 'later', 'milk')).toBe('2')
  again.child.kill('SIGTERM')
  expect((await again.ended).code).toBe(0)
})

test.concurrent(
  'a write that stays here is reported, also beside keep on the same folder',
  async ({ shell }) => {
    const { origin } = await shell.serve()
    await shell.group(origin, 'ann')
    await shell.start(['keep', '--dir', 'ann']).prints(/Keeping/, 'stderr')
    // Long enough for the two to take each other for copies of a device, if they could.
    expect(await shell.attempt('ann', 'put', 'list', 'milk', '2', '--timeout', '6')).toMatchObject({
      code: 3,
      stderr: expect.stringMatching(/Stored only on this device\. No other device is online/),
    })
    expect(await shell.run('ann', 'members', '--json')).toBe('[]\n')
  },
)

test.concurrent('with the server down, commands say so, and a later one delivers', async ({ shell }) => {
  const down = await shell.serve('--mailbox', 'mail')
  await shell.group(down.origin, 'ann', 'ben')
  down.child.kill('SIGKILL')
  await down.ended
  const noServer = expect.stringContaining(`No Tandem server answers at ${down.origin}`)

  const stopped = shell.start(['put', 'list', 'eggs', '6', '--timeout', '100', '--dir', 'ann'])
  const [put, joined] = await Promise.all([
    shell.attempt('ann', 'put', 'list', 'milk', '2', '--json', '--timeout', '1'),
    shell.attempt('new', 'join', '123 456', '--server', down.origin, '--timeout', '6'),
  ])
  expect(put).toMatchObject({ code: 3, stdout: '{"delivered":false}\n', stderr: noServer })
  expect(joined).toMatchObject({ code: 1, stderr: noServer })
  await stopped.prints(/Stored here/, 'stderr')
  stopped.child.kill('SIGINT')
  expect(await stopped.ended).toMatchObject({ code: 3, stderr: expect.stringContaining('Stored only') })
  expect(await shell.attempt('ann', 'get', 'list', 'milk')).toMatchObject({
    code: 0,
    stdout: '2\n',
    stderr: noServer,
  })

  const { origin } = await shell.serve('--mailbox', 'mail')
  expect(await shell.attempt('ann', 'init', '--server', origin)).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('already holds a group'),
  })
  await Promise.all(
    ['ann', 'ben'].map((device) => shell.run(device, 'init', '--server', origin, '--keep-group')),
  )
  await shell.run('ann', 'ls', 'list')
  expect(await shell.run('ben', 'ls', 'list')).toBe('eggs\nmilk\n')
})

test.concurrent(
  'watch prints changes from other devices and from its own folder, and ends with its pipe',
  async ({ shell }) => {
    const { origin } = await shell.serve('--mailbox', 'mail')
    await shell.group(origin, 'ann', 'ben')
    const [all, some] = [
      shell.start(['watch', '--dir', 'ben']),
      shell.start(['watch', 'list', 'm', '--json', '--dir', 'ben']),
    ]
    await Promise.all([all, some].map((watch) => watch.prints(/Watching/, 'stderr')))
    await shell.run('ann', 'put', 'list', 'eggs\x1b[2J', '6')
    await shell.run('ben', 'put', 'list', 'milk', '2')
    expect(await all.prints(/.*\n.*\n/)).toBe('put\tlist\teggs\\u001b[2J\t"6"\nput\tlist\tmilk\t"2"\n')
    all.child.stdout.destroy()
    await shell.run('ann', 'delete', 'list', 'milk')
    expect(
      (await some.prints(/.*\n.*\n/))
        .trim()
        .split('\n')
        .map((line) => JSON.parse(line)),
    ).toEqual([
      { store: 'list', key: 'milk', value: '2' },
      { store: 'list', key: 'milk', deleted: true },
    ])
    some.child.kill('SIGINT')
    expect([(await all.ended).code, (await some.ended).code]).toEqual([0, 0])
  },
)

test.concurrent('a removed device gets nothing new and is told, and the rest go on', async ({ shell }) => {
  const { origin } = await shell.serve('--mailbox', 'mail')
  await shell.group(origin, 'ann', 'ben', 'lost')
  await shell.run('lost', 'put', 'list', 'before', '1')
  const names = async (device) =>
    JSON.parse(await shell.run(device, 'members', '--json'))
      .map(({ name }) => name)
      .sort()
  expect(await names('ann')).toEqual(['ben', 'lost'])
  const keep = shell.start(['keep', '--dir', 'lost'])
  await keep.prints(/^list\n/)

  await shell.run('ann', 'remove', 'lost')
  const removed = expect.stringContaining('was removed')
  expect(await keep.ended).toMatchObject({ code: 1, stderr: removed })
  await shell.run('ann', 'put', 'list', 'after', '1')
  expect(await shell.attempt('lost', 'put', 'list', 'forged', '1')).toMatchObject({
    code: 3,
    stderr: removed,
  })
  expect(await shell.attempt('lost', 'ls', 'list')).toMatchObject({
    stdout: 'before\nforged\n',
    stderr: removed,
  })
  expect(await shell.run('ben', 'ls', 'list')).toBe('after\nbefore\n')
  expect(await names('ben')).toEqual(['ann'])

  await shell.add(origin, 'ben', 'lost')
  expect(await shell.run('lost', 'get', 'list', 'after')).toBe('1')
  expect(await names('ann')).toEqual(['ben', 'lost'])
})
