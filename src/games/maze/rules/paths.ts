import { HEADINGS, walkLengths, type Cell } from '../../kit/grid.ts'
import { passage, type Layout } from './layout.ts'

/** The steps from a cell to a goal along the corridors, or infinity if there is no way. */
export type StepsFrom = (cell: Cell) => number

/** A breadth-first search from the goal, in which the cells to avoid are walls. */
export function stepsAvoiding(layout: Layout, goal: Cell, avoided: readonly Cell[]): StepsFrom {
  const steps = walkLengths(goal, (cell) =>
    HEADINGS.flatMap((heading) => passage(layout, cell, heading) ?? []).filter(
      (next) => !avoided.includes(next),
    ),
  )
  return (cell) => steps.get(cell) ?? Infinity
}

const searched = new Map<Layout, StepsFrom[]>()

/** Walls never move, so each goal is searched for once. */
export function stepsTo(layout: Layout, goal: Cell): StepsFrom {
  const byGoal = searched.get(layout) ?? []
  searched.set(layout, byGoal)
  return (byGoal[goal] ??= stepsAvoiding(layout, goal, []))
}

/** All the items that share the lowest cost. */
export function cheapest<Item>(items: readonly Item[], cost: (item: Item) => number): Item[] {
  const least = Math.min(...items.map(cost))
  return items.filter((item) => cost(item) === least)
}
