export { defineGame } from '../match/define-game.ts'
export type { Bot, Game, Outcome, Rules, Seat } from '../match/game.ts'
export { openTable, type Board, type Session, type Table, type TableView } from '../match/open-table.ts'
