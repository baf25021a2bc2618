import type { Heading, Seat } from '../../../match/game.ts'
import { HEADINGS, type Cell } from '../../kit/grid.ts'
import { READY } from '../rules/arcade-rules.ts'
import { passage } from '../rules/layout.ts'
import { layoutOf } from '../rules/levels.ts'
import { cheapest, stepsAvoiding, stepsTo } from '../rules/paths.ts'
import { destination } from '../rules/players.ts'
import { BEATS, freePlayers, type MazeState, type Player } from '../rules/state.ts'

/** With fewer cells than this that it can reach before any monster, it is being cornered. */
const SAFE_ROOM = 20

/**
 * The cell ahead, if a rival wants it too and it is this player's turn to give way. Neither can enter it, so two who
 * both insisted, or both gave way, would never get on.
 */
function cellToYield(state: MazeState, player: Player): Cell | null {
  const layout = layoutOf(state)
  const ahead = destination(layout, player)
  const yields = (rival: Player): boolean =>
    rival !== player &&
    destination(layout, rival) === ahead &&
    rival.cell < player.cell === state.beat < BEATS / 2
  return freePlayers(state).some(yields) ? ahead : null
}

/** Runs for the nearest pellet, unless it is being cornered. */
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
  const yielded = cellToYield(state, player)
  const moves = HEADINGS.flatMap((heading) => {
    const cell = passage(layout, player.cell, heading)
    return cell === null || cell === yielded || rivals.includes(cell) ? [] : [{ heading, cell }]
  })
  return cheapest(moves, ({ cell }) => cost(cell))[0]?.heading ?? null
}

/** Plays any seat, and is silent while the player already runs the right way. */
export function chooseTurn(state: MazeState, seat: Seat): Heading | null {
  const player = state.players.find((each) => each.seat === seat)
  // The line-up that is coming would forget a turn.
  if (!player || (state.arcade?.hold ?? 0) > READY) return null
  const heading = chooseHeading(state, seat)
  return heading === player.heading && player.keptTurn === null ? null : heading
}
