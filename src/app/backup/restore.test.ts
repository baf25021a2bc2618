import { expect, onTestFinished, test } from 'vitest'
import { openInternalGroup } from '../../group/open-group.ts'
import { createSecret } from '../../group/secret.ts'
import { BACKED_UP } from './backup-file.ts'
import { restore, takeBackup } from './restore.ts'

const people = { own: { id: 'a', name: 'Alice' }, partner: { id: 'b', name: 'Bob' } }
const match = (id) => ({
  id,
  game: 'maze',
  options: {},
  seed: 1,
  lineup: 'two-devices',
  round: 0,
  results: [],
  attachment: null,
})

async function deviceAt(time) {
  const group = await openInternalGroup({ secret: createSecret(), now: () => time })
  onTestFinished(() => group.close())
  const stores = await Promise.all(BACKED_UP.map((name) => group.openShared(name)))
  return { people, stores, ...Object.fromEntries(stores.map(({ name, replica }) => [name, replica])) }
}

test('what is missing or older comes back, once, and what is newer stays', async () => {
  const [source, target] = [await deviceAt(2000), await deviceAt(3000)]
  for (const key of ['missing', 'newer', 'older']) await source.notes.put(key, 'saved')
  await target.notes.transactAt(1000, (writes) => writes.put('older', 'here'))
  await target.notes.put('newer', 'here')
  expect(await restore(takeBackup(source), target)).toBe(2)
  expect(Object.fromEntries(target.notes.entries())).toEqual({
    missing: 'saved',
    newer: 'here',
    older: 'saved',
  })
  expect(await restore(takeBackup(source), target)).toBe(0)
})

test('a restored entry loses to what the partner wrote since the backup', async () => {
  const [source, partner, target] = [await deviceAt(1000), await deviceAt(2000), await deviceAt(3000)]
  await source.notes.put('list', 'saved')
  await partner.notes.put('list', 'edited since')
  await restore(takeBackup(source), target)
  target.notes.merge(partner.notes.updateSince(new Map()), partner)
  expect(target.notes.get('list')).toBe('edited since')
})

test('a match comes back only to its own pairing, and never replaces one', async () => {
  const [source, playing, wiped, stranger] = await Promise.all([2000, 1000, 3000, 3000].map(deviceAt))
  await source.distributed_db.put('match', match('saved'))
  await playing.distributed_db.put('match', match('running'))
  stranger.people = { ...people, partner: { id: 'c', name: 'Carol' } }
  const targets = [playing, wiped, stranger]
  for (const target of targets) await restore(takeBackup(source), target)
  expect(targets.map((target) => target.distributed_db.get('match')?.id)).toEqual([
    'running',
    'saved',
    undefined,
  ])
})
