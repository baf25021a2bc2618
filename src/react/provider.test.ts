import { createElement } from 'react'
import { renderToString } from 'react-dom/server'
import { expect, test, vi } from 'vitest'
import { useEntries, usePeers, useValue } from './hooks.ts'
import { GroupProvider, useGroup, useMembers, useStatus, useStore } from './provider.ts'
import { usePairing } from './use-pairing.ts'

function render(hook, props = {}) {
  let result
  const Probe = () => void (result = hook())
  renderToString(props ? createElement(GroupProvider, props, createElement(Probe)) : createElement(Probe))
  return result
}

test('a server renders the opening state, and touches no storage', () => {
  const storage = { deviceId: vi.fn(), open: vi.fn(), erase: vi.fn(), setting: vi.fn() }
  function useAll() {
    const [group, store] = [useGroup(), useStore('list')]
    const lists = [useEntries(store, 'item/'), useMembers(), usePeers(group)]
    return [
      group,
      store,
      useValue(store, 'a'),
      lists,
      useStatus().ready,
      useStatus(store).loaded,
      usePairing().step,
    ]
  }
  expect(render(useAll, { storage })).toEqual([
    undefined,
    undefined,
    undefined,
    [[], [], []],
    false,
    false,
    'idle',
  ])
  for (const method of Object.values(storage)) expect(method).not.toHaveBeenCalled()
})

test.each([useGroup, useMembers, usePairing, useStatus, useStore])(
  '$name says that it lacks a provider',
  (hook) => {
    const message = `${hook.name} needs a GroupProvider above it`
    expect(() => render(hook, null)).toThrow(expect.objectContaining({ code: 'NO_PROVIDER', message }))
  },
)

test("a store's status needs no provider", () => {
  expect(render(() => useStatus(undefined), null)).toEqual({ loaded: false, delivered: true, transfer: null })
})

test.each([
  ['BAD_OPTION', { servers: 'https://example.test' }, 'list'],
  ['BAD_OPTION', { name: 7 }, 'list'],
  ['BAD_SECRET', { secret: 'made up' }, 'list'],
  ['BAD_STORE_NAME', {}, ''],
])('a wrong prop or name throws %s in the render (%#)', (code, props, name) => {
  expect(() => render(() => useStore(name), props)).toThrow(expect.objectContaining({ code }))
})
