import type { Heading } from '../../../../match/game.ts'
import { HEADINGS, opposite, type Cell } from '../../../kit/grid.ts'
import { passage, type Layout } from '../layout.ts'
import { cheapest, stepsAvoiding, stepsTo, type StepsFrom } from '../paths.ts'
import type { Player } from '../state.ts'

/** One monster, about to move. */
export interface Mover {
  readonly layout: Layout
  readonly cell: Cell
  readonly heading: Heading | null
  /** Cells that it may not enter. */
  readonly blocked: readonly Cell[]
}

export interface Move {
  readonly heading: Heading
  readonly cell: Cell
}

/** How an Arcade monster chases. It gives all the best moves, and none if the monster is hemmed in. */
export type Strategy = (mover: Mover, prey: Player) => Move[]

const AMBUSH_LEAD = 4

function openMoves({ layout, cell, blocked }: Mover): Move[] {
  return HEADINGS.flatMap((heading) => {
    const next = passage(layout, cell, heading)
    return next === null || blocked.includes(next) ? [] : [{ heading, cell: next }]
  })
}

function bestMoves(mover: Mover, cost: StepsFrom): Move[] {
  return cheapest(openMoves(mover), ({ cell }) => cost(cell))
}

/** Turns back only when nothing else is open, so at its goal it circles the block instead of dithering. */
export function bestMovesOnward(mover: Mover, cost: StepsFrom): Move[] {
  const onward = openMoves(mover).filter(({ heading }) => opposite(heading) !== mover.heading)
  return onward.length > 0 ? cheapest(onward, ({ cell }) => cost(cell)) : bestMoves(mover, cost)
}

/** Takes the shortest way. */
export const chaser: Strategy = (mover, prey) => bestMoves(mover, stepsTo(mover.layout, prey.cell))

/** Makes for where the prey is heading, and pounces once it is near. */
export const ambusher: Strategy = (mover, prey) => {
  const { layout } = mover
  const near = stepsTo(layout, prey.cell)(mover.cell) <= AMBUSH_LEAD
  if (near || prey.heading === null) return chaser(mover, prey)
  let goal = prey.cell
  for (let lead = 0; lead < AMBUSH_LEAD; lead++) goal = passage(layout, goal, prey.heading) ?? goal
  return bestMoves(mover, stepsTo(layout, goal))
}

/** Takes the shortest way that has no other monster on it, and so comes from the other side. */
export const flanker: Strategy = (mover, prey) => {
  const steps = stepsAvoiding(mover.layout, prey.cell, mover.blocked)
  return steps(mover.cell) === Infinity ? chaser(mover, prey) : bestMoves(mover, steps)
}

/** Does not turn back, so a player who gets behind it gains a whole block. */
export const roller: Strategy = (mover, prey) => bestMovesOnward(mover, stepsTo(mover.layout, prey.cell))

/** By the monster's index. */
export const STRATEGIES: readonly Strategy[] = [chaser, ambusher, flanker, roller]
