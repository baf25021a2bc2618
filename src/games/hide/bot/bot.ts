import { inPair, otherSeat, type Heading, type Seat } from '../../../match/game.ts'
import { HEADINGS, type Cell } from '../../kit/grid.ts'
import { drawsFrom, type Random } from '../../kit/random.ts'
import { canLayMine } from '../rules/moves.ts'
import {
  LAY_MINE,
  roleOf,
  TICKS_PER_SECOND,
  type HideInput,
  type HideState,
  type Player,
} from '../rules/state.ts'
import {
  CELLS,
  destination,
  exits,
  inSight,
  isOpen,
  STARTS,
  UNEXPLORED,
  walksFrom,
} from '../rules/terrain.ts'

/** It rests at one tick in this many, or no player could outrun it. */
const REST_EVERY = 3
/** How long the hider keeps running after it last saw the seeker. */
const ALARM_TICKS = TICKS_PER_SECOND
/** Laying a mine costs a step, so the hider needs a lead of this many. */
const MINE_LEAD = 3
/** The seeker mines one in this many of the narrow places that it searches. */
const MINE_ODDS = 6

/** How many steps a fleeing hider looks ahead: enough to tell a dead end from a way round a wall. */
const ESCAPE_DEPTH = 9
/** A step survived outweighs any lead at the end. */
const STEP_WORTH = 100
/** What is unexplored may be a wall, so a way that is known is worth more. */
const UNEXPLORED_COST = 8

function best<T>(choices: Iterable<T>, worth: (choice: T) => number): T | undefined {
  const rated = Array.from(choices, (choice) => ({ choice, worth: worth(choice) }))
  return rated.sort((one, other) => other.worth - one.worth)[0]?.choice
}

/** Plays either role from that seat's views. All else that it knows is where the two roles start. */
export class HideBot {
  readonly #below: (bound: number) => number
  /** The tick at which each cell was last in sight. */
  readonly #seenAt = new Map<Cell, number>()
  #sighting: { readonly cell: Cell; readonly tick: number } | null = null
  #goal: Cell | undefined

  constructor(seed: Random) {
    this.#below = drawsFrom(seed)
  }

  readonly play = (view: HideState, given: Seat): HideInput | null => {
    const seat = inPair(given)
    const [own, rival] = [view.players[seat], view.players[otherSeat(seat)]]
    if (!own) return null
    for (const cell of CELLS) if (inSight(own.cell, cell)) this.#seenAt.set(cell, view.tick)
    if (rival) this.#sighting = { cell: rival.cell, tick: view.tick }
    if (own.stun > 0 || view.tick % REST_EVERY === 0) return null
    return roleOf(view, seat) === 'seeker' ? this.#seek(view, own) : this.#hide(view, own, rival)
  }

  /** Runs to where it last saw the hider. From there it searches the places that it has not seen for longest. */
  #seek({ terrain, tick }: HideState, own: Player): HideInput | null {
    if (this.#sighting?.cell === own.cell) this.#sighting = null
    if (this.#sighting) return this.#towards(terrain, own.cell, this.#sighting.cell)

    const walks = walksFrom(terrain, own.cell)
    if (this.#goal === undefined || inSight(own.cell, this.#goal) || !walks.has(this.#goal)) {
      const staleness = (cell: Cell): number => tick - (this.#seenAt.get(cell) ?? -CELLS.length)
      this.#goal = best(walks, ([cell, walk]) => staleness(cell) - 2 * walk + this.#below(24))?.[0]
    }
    const narrow = exits(terrain, own.cell).length === 2
    if (narrow && canLayMine(own) && this.#below(MINE_ODDS) === 0) return LAY_MINE
    return this.#towards(terrain, own.cell, this.#goal ?? own.cell)
  }

  #hide({ terrain, tick }: HideState, own: Player, seeker: Player | null): HideInput | null {
    const threat = walksFrom(terrain, this.#sighting?.cell ?? STARTS.seeker)
    const lead = (cell: Cell): number => threat.get(cell) ?? CELLS.length

    if (this.#sighting && tick - this.#sighting.tick <= ALARM_TICKS) {
      this.#goal = undefined
      if (seeker?.stun === 0 && lead(own.cell) === MINE_LEAD && canLayMine(own)) return LAY_MINE
      const refuge = best([...exits(terrain, own.cell), own.cell], escapeRater(terrain, this.#sighting.cell))
      return this.#towards(terrain, own.cell, refuge ?? own.cell)
    }
    const safeCells = [...walksFrom(terrain, own.cell)].flatMap(([cell, walk]) =>
      walk < lead(cell) ? [cell] : [],
    )
    // A place that looked good in the dark may turn out to be a wall or a corner.
    const isRoomy = (cell: Cell): boolean => isOpen(terrain, cell) && exits(terrain, cell).length >= 3
    if (this.#goal === undefined || !isRoomy(this.#goal))
      this.#goal = best(safeCells.filter(isRoomy), (cell) => lead(cell) + this.#below(12))
    return this.#towards(terrain, own.cell, this.#goal ?? own.cell)
  }

  /** Null when it is there, or when there is no way. */
  #towards(terrain: string, from: Cell, goal: Cell): Heading | null {
    const walks = walksFrom(terrain, goal)
    const remaining = (cell: Cell): number => walks.get(cell) ?? Infinity
    const closer = HEADINGS.filter(
      (heading) => remaining(destination(terrain, from, heading)) < remaining(from),
    )
    return best(closer, () => this.#below(100)) ?? null
  }
}

function memoised<T>(compute: (cell: Cell) => T): (cell: Cell) => T {
  const known: T[] = []
  return (cell) => (known[cell] ??= compute(cell))
}

/** Rates the hider's next cell by how it would fare against a seeker who always takes a shortest way to it. */
function escapeRater(terrain: string, seekerNow: Cell): (next: Cell) => number {
  const choices = memoised((cell) => [...exits(terrain, cell), cell])
  const walks = memoised((cell) => walksFrom(terrain, cell))
  const lead = (hider: Cell, seeker: Cell): number => walks(hider).get(seeker) ?? CELLS.length
  const rated = new Map<number, number>()

  function rate(hider: Cell, seeker: Cell, depth: number): number {
    const gap = lead(hider, seeker)
    if (gap <= 1 || depth === 0) return gap
    const key = (depth * CELLS.length + hider) * CELLS.length + seeker
    let worth = rated.get(key)
    if (worth === undefined) {
      const replies = choices(seeker).filter((cell) => cell === seeker || lead(hider, cell) < gap)
      const futures = replies.map((reply) =>
        Math.max(...choices(hider).map((next) => rate(next, reply, depth - 1))),
      )
      worth = STEP_WORTH + gap + Math.min(...futures) - (terrain[hider] === UNEXPLORED ? UNEXPLORED_COST : 0)
      rated.set(key, worth)
    }
    return worth
  }

  return (next) => rate(next, seekerNow, ESCAPE_DEPTH)
}
