import * as v from 'valibot'
import { expect, test } from 'vitest'
import { GAMES } from '../../games/index.ts'
import { puzzleKit } from '../../games/puzzle/kit.ts'
import { PHOTO } from '../../games/puzzle/rules/state.ts'
import { memoryItem } from '../storage/testing/memory-item.ts'
import { openLastChoices, validOptions } from './last-choices.ts'

test('each game keeps its own choices, whichever tab made them', () => {
  const item = memoryItem()
  const [one, other] = [openLastChoices(item), openLastChoices(item)]
  one.remember('maze', { options: { monsters: 4 } })
  other.remember('snake', { options: { wrap: true } })
  other.remember('maze', { lineup: 'shared-device' })
  expect(one.of('maze')).toMatchObject({ options: { monsters: 4 }, lineup: 'shared-device' })
  expect(one.of('snake')).toMatchObject({ options: { wrap: true }, lineup: null })
})

test('a damaged entry costs no other', () => {
  const games = [null, { game: 'maze', options: 'junk', lineup: 'alone' }]
  expect(openLastChoices(memoryItem({ format: 1, games })).of('maze')).toEqual({
    game: 'maze',
    options: {},
    lineup: 'alone',
  })
})

test.each(GAMES)('$id takes back every value on offer, and no other', async (listing) => {
  const kit = await listing.load()
  const defaults = validOptions(kit, {})
  v.parse(kit.game.options, defaults)
  for (const { key, choices } of kit.optionFields) {
    for (const { value } of choices)
      expect(validOptions(kit, { [key]: value })).toEqual({ ...defaults, [key]: value })
    expect(validOptions(kit, { [key]: 'junk', unknown: 1 })).toEqual(defaults)
  }
})

test('a picture comes back, but not the choice of a photo, which is not kept', () => {
  expect(validOptions(puzzleKit, { size: 3, picture: 5 })).toEqual({ size: 3, picture: 5 })
  expect(validOptions(puzzleKit, { size: 3, picture: PHOTO })).toEqual({ size: 3 })
})
