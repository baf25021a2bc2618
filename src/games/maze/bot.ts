import type { Heading, Seat } from '../../match/game.ts'
import { HEADINGS, type Cell } from '../shared/grid.ts'
import { passage } from './layout.ts'
import { layoutOf } from './levels.ts'
import { cheapest, stepsAvoiding, stepsTo } from './paths.ts'
import type { MazeState } from './state.ts'

/** Monsters nearer than this count for more than any pellet. */
const SAFE_STEPS = 3

/** Stands in for a partner who is away. It runs for the nearest pellet, and from a monster that comes close. */
export function chooseHeading(state: MazeState, seat: Seat): Heading | null {
  const player = state.players.find((each) => each.seat === seat)
  if (!player || player.caught) return null
  const layout = layoutOf(state)
  const rivals = state.players.filter((each) => each !== player && !each.caught).map(({ cell }) => cell)
  const monsters = state.monsters.filter((_, index) => !state.arcade?.minds[index]?.frightened)

  const cost = (cell: Cell): number => {
    const clearance = Math.min(SAFE_STEPS, ...monsters.map(stepsTo(layout, cell)))
    const toPellet = Math.min(
      layout.floor.size,
      ...[...state.pellets].map(stepsAvoiding(layout, cell, rivals)),
    )
    return toPellet - clearance * layout.floor.size
  }
  const moves = HEADINGS.flatMap((heading) => {
    const cell = passage(layout, player.cell, heading)
    return cell === null || rivals.includes(cell) ? [] : [{ heading, cell }]
  })
  return cheapest(moves, ({ cell }) => cost(cell))[0]?.heading ?? null
}
