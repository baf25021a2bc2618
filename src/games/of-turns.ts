import type { GameOfTurns } from '../match/game.ts'
import { gomoku } from './gomoku/rules/rules.ts'

/** The games that a room plays days apart. Their rules load with the rooms, to tell whose turn it is. */
export const GAMES_OF_TURNS: readonly GameOfTurns[] = [gomoku]
