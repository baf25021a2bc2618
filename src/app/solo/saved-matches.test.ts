import { expect, test } from 'vitest'
import { memoryItem } from '../storage/testing/memory-item.ts'
import { gameAtOldAddress, openSavedMatches, unfinishedGames, withShown } from './saved-matches.ts'

const NO_OLD_MATCH = { soloGame: null }
const show = (store, game, inProgress) => store.update((saved) => withShown(saved, game, inProgress))

test('lists each game once, the latest first, until its match is over, across tabs and reloads', () => {
  const item = memoryItem()
  const [one, other] = [openSavedMatches(item), openSavedMatches(item)]
  show(one, 'maze', true)
  show(other, 'snake', true)
  show(one, 'hide', true)
  show(other, 'maze', true)
  show(one, 'hide', false)
  expect(unfinishedGames(openSavedMatches(item).get(), NO_OLD_MATCH)).toEqual(['maze', 'snake'])
})

test("release 1's match is listed, and keeps its address, whatever is played meanwhile", () => {
  const store = openSavedMatches(memoryItem())
  show(store, 'maze', true)
  expect(unfinishedGames(store.get(), { soloGame: 'gomoku' })).toEqual(['maze', 'gomoku'])
  expect(unfinishedGames(store.get(), { soloGame: 'maze' })).toEqual(['maze'])
  expect(gameAtOldAddress(store.get(), { soloGame: 'gomoku' })).toBeNull()
  expect(gameAtOldAddress(store.get(), NO_OLD_MATCH)).toBe('maze')
})

test('a damaged entry costs no other', () => {
  const store = openSavedMatches(memoryItem({ format: 1, unfinished: [7, 'maze'], last: {} }))
  expect(store.get()).toEqual({ format: 1, unfinished: ['maze'], last: null })
})
