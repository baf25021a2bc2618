import type { BySeat } from '../../match/game.ts'

/** The two players' colours, in every game and round it. Shapes differ too: A is round and B is square. */
export const SEAT_COLOURS: BySeat<string> = { A: '#ffb930', B: '#35d6c4' }

/** For the faces and labels on a board. */
export const INK = '#1b1233'
export const WHITE = '#fffdf7'
