import type { Heading, Seat } from '../../../match/game.ts'
import { HEADINGS, type Cell } from '../../kit/grid.ts'
import { passage } from '../rules/layout.ts'
import { layoutOf } from '../rules/levels.ts'
import { cheapest, stepsAvoiding, stepsTo } from '../rules/paths.ts'
import type { MazeState } from '../rules/state.ts'

/** With fewer cells than this that it can reach before any monster, it is being cornered. */
const SAFE_ROOM = 20

/** Stands in for a partner who is away. It runs for the nearest pellet, unless it is being cornered. */
export function chooseHeading(state: MazeState, seat: Seat): Heading | null {
  const player = state.players.find((each) => each.seat === seat)
  if (!player || player.caught) return null
  const layout = layoutOf(state)
  const rivals = state.players.filter((each) => each !== player && !each.caught).map(({ cell }) => cell)
  const monsters = state.monsters.filter((_, index) => !state.arcade?.minds[index]?.frightened)

  const monsterSteps = monsters.map((monster) => stepsTo(layout, monster))

  const cost = (cell: Cell): number => {
    const ownSteps = stepsTo(layout, cell)
    const room = [...layout.floor].filter((to) => monsterSteps.every((steps) => steps(to) > ownSteps(to) + 1))
    const toPellet = Math.min(
      layout.floor.size,
      ...[...state.pellets].map(stepsAvoiding(layout, cell, rivals)),
    )
    return toPellet - Math.min(room.length, SAFE_ROOM) * layout.floor.size
  }
  const moves = HEADINGS.flatMap((heading) => {
    const cell = passage(layout, player.cell, heading)
    return cell === null || rivals.includes(cell) ? [] : [{ heading, cell }]
  })
  return cheapest(moves, ({ cell }) => cost(cell))[0]?.heading ?? null
}
