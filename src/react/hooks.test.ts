import { createElement } from 'react'
import { renderToString } from 'react-dom/server'
import { afterEach, beforeEach, expect, test, vi } from 'vitest'
import { openGroup } from '../group/open-group.ts'
import { createSecret } from '../group/secret.ts'
import { entrySnapshots, useEntries, usePeers, useValue, valueSnapshots } from './hooks.ts'

let group, store
beforeEach(async () => {
  group = await openGroup({ secret: createSecret() })
  store = await group.openStore('settings')
})
afterEach(() => group.close())

test('bytes stay the same object until they change', async () => {
  await store.put('photo', Uint8Array.of(1))
  const { read, subscribe } = valueSnapshots(store, 'photo')
  const first = read()
  const listener = vi.fn()
  subscribe(listener)
  await store.put('other', 1)
  expect(listener).not.toHaveBeenCalled()
  expect(read()).toBe(first)
  await store.put('photo', Uint8Array.of(2))
  expect(read()).toEqual(Uint8Array.of(2))
  await store.delete('photo')
  expect(read()).toBeUndefined()
  expect(listener).toHaveBeenCalledTimes(2)
})

test('entries follow their prefix only, and miss no write made before subscribing', async () => {
  const { read, subscribe } = entrySnapshots(store, 'a/')
  expect(read()).toEqual([])
  await store.put('a/1', Uint8Array.of(1))
  subscribe(() => {})
  const entries = read()
  expect(entries).toEqual([['a/1', Uint8Array.of(1)]])
  await store.put('b/1', 1)
  expect(read()).toBe(entries)
})

test('the hooks render on a server', async () => {
  await store.put('volume', 7)
  const Summary = () => [useValue(store, 'volume'), useEntries(store).length, usePeers(group).length].join()
  expect(renderToString(createElement(Summary))).toBe('7,1,0')
})
