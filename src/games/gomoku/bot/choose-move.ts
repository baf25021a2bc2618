import type { Cell } from '../../kit/grid.ts'
import { randomBelow, type Random } from '../../kit/random.ts'
import { middleOf } from '../rules/lines.ts'
import type { Level } from '../rules/state.ts'
import { blocksOfThree, rankMoves } from './alpha-beta.ts'
import { OWN, Position, RIVAL } from './position.ts'
import { SearchBudget, type Deadline } from './search-budget.ts'
import { THREAT } from './shapes.ts'
import { ThreatSearch } from './threat-search.ts'

export interface MoveRequest {
  readonly size: number
  readonly own: readonly Cell[]
  readonly rival: readonly Cell[]
  readonly level: Level
  /** Varies the play. */
  readonly seed: Random
}

/** Six moves of one side are 11 plies. */
const SURE_WIN_MOVES = 6
const LONG_WIN_MOVES = 10
/** The node limit of each search at the hard level. The first is rarely reached; the others often are. */
const NODES = { sureWin: 600_000, longWin: 10_000, ranking: 12_000, safety: 30_000 }
const CANDIDATES = 16

/** The move for the side with the stones `own`. Without a deadline it depends on the request alone. */
export function chooseMove(request: MoveRequest, deadline: Deadline | null = null): Cell {
  const { size, own, rival, level } = request
  if (own.length + rival.length >= size * size) throw new RangeError('The board is full')
  if (own.length + rival.length === 0) return middleOf(size)
  const position = new Position(size)
  for (const cell of own) position.place(OWN, cell)
  for (const cell of rival) position.place(RIVAL, cell)
  const random = request.seed + position.hash

  if (position.count(OWN, THREAT.five)) return position.find(OWN, THREAT.five)
  if (position.count(RIVAL, THREAT.five)) return position.find(RIVAL, THREAT.five)
  if (level === 'easy') return easyMove(position, random)
  if (position.count(OWN, THREAT.unstoppable)) return position.find(OWN, THREAT.unstoppable)
  const cells = candidates(position)
  // Replies to a first stone are much alike, and always making the same one would make every game the same.
  if (own.length === 0 && rival.length === 1) return cells[randomBelow(random, 6)[0]]!
  return level === 'medium' ? cells[0]! : hardMove(position, cells, deadline)
}

/** Minds its own rows far more than the rival's, and is careless about which good point it takes. */
function easyMove(position: Position, seed: Random): Cell {
  const scored = position.moves(OWN, THREAT.none, THREAT.none, CANDIDATES).map((cell) => {
    const worth = 8 * Math.min(position.value(OWN, cell), 60) + 3 * Math.min(position.value(RIVAL, cell), 120)
    return { cell, score: worth * (10 + randomBelow(seed + cell, 20)[0]) }
  })
  return scored.reduce((best, next) => (next.score > best.score ? next : best)).cell
}

/** Best first. Against an open three only blocks count, or, if no one stone stops it, the points of its open fours. */
function candidates(position: Position): Cell[] {
  if (!position.count(RIVAL, THREAT.unstoppable))
    return position.moves(OWN, THREAT.none, THREAT.none, CANDIDATES)
  const blocks = blocksOfThree(position)
  return blocks.length ? blocks : position.moves(OWN, THREAT.five, THREAT.unstoppable)
}

function hardMove(position: Position, cells: readonly Cell[], deadline: Deadline | null): Cell {
  const win =
    new ThreatSearch(position, OWN, 1, new SearchBudget(NODES.sureWin, deadline, 0.8)).findWin(
      SURE_WIN_MOVES,
    ) ??
    new ThreatSearch(position, OWN, 0, new SearchBudget(NODES.longWin, deadline, 0.3)).findWin(LONG_WIN_MOVES)
  if (win) return win.cell
  const ranked = rankMoves(position, cells, 6, new SearchBudget(NODES.ranking, deadline, 0.4))
  // When every quiet move loses, a four may still break up the attack.
  const fours = position.moves(OWN, THREAT.four, THREAT.five)
  return safest(position, [...new Set([...ranked, ...fours])], new SearchBudget(NODES.safety, deadline))
}

/** The first of `cells` that leaves the rival no forced win, or else the one that holds out longest. */
function safest(position: Position, cells: readonly Cell[], budget: SearchBudget): Cell {
  const search = new ThreatSearch(position, RIVAL, 0, budget)
  let longest = { cell: cells[0]!, moves: 0 }
  for (const cell of cells) {
    const isFour = position.threat(OWN, cell) === THREAT.four
    position.place(OWN, cell)
    const loss = search.findWin(SURE_WIN_MOVES)
    position.lift(OWN, cell)
    // A four that was not searched to the end may only put the loss off.
    if (!loss) return budget.spent && isFour ? longest.cell : cell
    if (loss.moves > longest.moves) longest = { cell, moves: loss.moves }
  }
  return longest.cell
}
