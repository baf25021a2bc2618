import { describe, expect, it } from 'vitest'
import type { Encoded, Json } from '../../../match/game.ts'
import { maze } from './rules.ts'

const opening = maze.encode(
  maze.setup({ options: { mode: 'classic', monsters: 2 }, seed: 7, players: 2, round: 0 }),
)
const MONSTERS = [65, 337]
const SEAT_A = [196, 0, 0]
const SEAT_B = [208, 0, 0]

function withDigit(cell: number, digit: string): Encoded {
  return { ...opening, grid: opening.grid.slice(0, cell) + digit + opening.grid.slice(cell + 1) }
}

function withRest(rest: Json): Encoded {
  return { ...opening, rest }
}

describe('the encoding', () => {
  it('shows the opening board as 225 digits', () => {
    expect(opening.grid.match(/.{1,15}/g)).toEqual([
      '111111111111111',
      '100000000111101',
      '103000000000101',
      '100000111100101',
      '101000000000001',
      '101000000000001',
      '101000000000001',
      '101001011101001',
      '100001000001001',
      '100001111111001',
      '101000000000001',
      '101300000000001',
      '101111000001101',
      '120000000000051',
      '111111111111111',
    ])
    expect(opening.rest).toEqual([0, 7, MONSTERS, SEAT_A, SEAT_B])
  })

  it.each<[string, Encoded]>([
    ['a short grid', { ...opening, grid: opening.grid.slice(1) }],
    ['a long grid', withDigit(225, '1')],
    ['an unknown digit', withDigit(16, '9')],
    ['a hole in a wall', withDigit(0, '0')],
    ['an extra wall', withDigit(16, '1')],
    ['an extra monster', withDigit(16, '3')],
    ['a player shown twice', withDigit(16, '2')],
    ['no rest', withRest(null)],
    ['a beat out of range', withRest([4, 7, MONSTERS, SEAT_A, SEAT_B])],
    ['a nap that is too long', withRest([0, 7, MONSTERS, SEAT_A, SEAT_B, 41])],
    ['a fractional generator', withRest([0, 0.5, MONSTERS, SEAT_A, SEAT_B])],
    ['one monster', { grid: withDigit(168, '0').grid, rest: [0, 7, [65], SEAT_A, SEAT_B] }],
    ['monsters in one cell', { grid: withDigit(168, '0').grid, rest: [0, 7, [65, 65], SEAT_A, SEAT_B] }],
    [
      'a player off the board',
      { grid: withDigit(196, '4').grid, rest: [0, 7, MONSTERS, [999, 0, 0], SEAT_B] },
    ],
    ['an unknown heading', withRest([0, 7, MONSTERS, [196, 0, 50], SEAT_B])],
    ['points for pellets that are still there', withRest([0, 7, MONSTERS, [196, 1, 0], SEAT_B])],
    ['an empty seat that the grid shows', withRest([0, 7, MONSTERS, SEAT_A, 0])],
  ])('refuses %s', (_, encoded) => {
    expect(() => maze.decode(encoded)).toThrow(/^Not a maze state: /)
  })
})
