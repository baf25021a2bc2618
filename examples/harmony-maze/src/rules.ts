export type Seat = 'A' | 'B'

/** The keys of the store. A direction is 1 left, 2 up, 3 right, 4 down, or 0 for none yet. */
export interface Game {
  /** The two devices' network ids and the time, with spaces between. It is empty once a player has left. */
  match: string
  /** When a piece last moved, by A's clock. */
  moved_at: number
  /** A character for each cell, row by row. */
  array: string
  /** What the monster is standing on. */
  under_monster: string
  player1_d: number
  player2_d: number
  /** The way that each last went. A player goes on that way until the turn asked for is open. */
  A_Heading: number
  B_Heading: number
  A_Score: number
  B_Score: number
}

export const CELL = { pellet: '0', wall: '1', A: '2', monster: '3', empty: '4', B: '5' }
export const DIRECTION_KEY = { A: 'player1_d', B: 'player2_d' } satisfies Record<Seat, keyof Game>

const WIDTH = 15
/** How far each direction moves in `array`. */
const STEPS = [-1, -WIDTH, 1, WIDTH]
/** The monster sleeps until this many pellets are eaten. */
const HEAD_START = 10

const MAZE = [
  '111111111111111',
  '120000010000051',
  '101101010101101',
  '100001000100001',
  '101101101101101',
  '100000000000001',
  '111010111010111',
  '100010030010001',
  '101110101011101',
  '100000101000001',
  '101011101110101',
  '101000000000101',
  '101110111011101',
  '100000000000001',
  '111111111111111',
].join('')

export function newGame(match: string): Game {
  const zeros = { player1_d: 0, player2_d: 0, A_Heading: 0, B_Heading: 0, A_Score: 0, B_Score: 0 }
  return { match, moved_at: 0, array: MAZE, under_monster: CELL.empty, ...zeros }
}

export function isOver({ array, under_monster }: Game): boolean {
  const anyPellet = (array + under_monster).includes(CELL.pellet)
  return !anyPellet || !(array.includes(CELL.A) || array.includes(CELL.B))
}

/** What a tick changes. It leaves out the directions, which only their players write. */
export function step(game: Game, tick: number): Partial<Game> {
  const cells = Array.from(game.array)
  const { A_Heading, B_Heading, A_Score, B_Score } = game
  const next = { A_Heading, B_Heading, A_Score, B_Score }
  // They take turns to go first, so that neither wins every race for a pellet.
  const seats: Seat[] = tick % 2 ? ['A', 'B'] : ['B', 'A']
  for (const seat of seats) {
    const from = cells.indexOf(CELL[seat])
    const ahead = (direction: number): number => from + (STEPS[direction - 1] ?? 0)
    const isOpen = (direction: number): boolean =>
      ![CELL.wall, CELL.A, CELL.B].includes(cells[ahead(direction)] ?? CELL.wall)
    const heading = [game[DIRECTION_KEY[seat]], game[`${seat}_Heading`]].find(isOpen)
    if (from < 0 || !heading) continue
    const to = ahead(heading)
    next[`${seat}_Heading`] = heading
    if (cells[to] === CELL.pellet) next[`${seat}_Score`]++
    // A player who walks into the monster leaves the board.
    if (cells[to] !== CELL.monster) cells[to] = CELL[seat]
    cells[from] = CELL.empty
  }
  // The monster rests on every third tick, so a player can outrun it.
  const hunts = next.A_Score + next.B_Score >= HEAD_START && tick % 3 > 0
  const under_monster = hunts ? hunt(cells, game.under_monster) : game.under_monster
  return { ...next, under_monster, array: cells.join('') }
}

/** Takes one step towards the nearest player, and returns what is then under the monster. */
function hunt(cells: string[], under: string): string {
  const from = cells.indexOf(CELL.monster)
  // A breadth-first search from the players: a Set's loop also visits what is added meanwhile.
  const reached = new Set([cells.indexOf(CELL.A), cells.indexOf(CELL.B)].filter((at) => at >= 0))
  for (const at of reached) {
    const neighbours = STEPS.map((offset) => at + offset)
    if (neighbours.includes(from)) {
      const covered = cells[at] === CELL.pellet ? CELL.pellet : CELL.empty
      cells[from] = under
      cells[at] = CELL.monster
      return covered
    }
    for (const next of neighbours) if (cells[next] && cells[next] !== CELL.wall) reached.add(next)
  }
  return under
}
