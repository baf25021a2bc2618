import type { Bot, Heading, Seat } from '../../../match/game.ts'
import { HEADINGS, type Cell } from '../../kit/grid.ts'
import { READY } from '../rules/arcade-rules.ts'
import { passage } from '../rules/layout.ts'
import { layoutOf } from '../rules/levels.ts'
import { cheapest, stepsTo } from '../rules/paths.ts'
import { destination } from '../rules/players.ts'
import { BEATS, freePlayers, type MazeState, type Player } from '../rules/state.ts'

/** With fewer cells than this that it can reach before any monster, it is being cornered. */
const SAFE_ROOM = 20
/** After this many steps in which nobody eats, it no longer minds the monsters. */
const PATIENCE = 60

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

/** Along the corridors and round the rivals. The size of the maze stands for no way. */
function stepsToPellet(state: MazeState, start: Cell, rivals: readonly Cell[]): number {
  const layout = layoutOf(state)
  const steps = new Map([[start, 0]])
  for (const [cell, walked] of steps) {
    if (state.pellets.has(cell)) return walked
    for (const heading of HEADINGS) {
      const next = passage(layout, cell, heading)
      if (next !== null && !rivals.includes(next) && !steps.has(next)) steps.set(next, walked + 1)
    }
  }
  return layout.floor.size
}

/** Runs for the nearest pellet, unless it is being cornered. */
export function chooseHeading(state: MazeState, seat: Seat, safeRoom = SAFE_ROOM): Heading | null {
  const player = state.players.find((each) => each.seat === seat)
  if (!player || player.caught) return null
  const layout = layoutOf(state)
  const rivals = state.players.filter((each) => each !== player && !each.caught).map(({ cell }) => cell)
  const monsters = state.monsters.filter((_, index) => !state.arcade?.minds[index]?.frightened)
  const monsterSteps = monsters.map((monster) => stepsTo(layout, monster))

  const costOf = (cell: Cell): number => {
    const ownSteps = stepsTo(layout, cell)
    let room = 0
    for (const to of layout.floor) {
      if (room >= safeRoom) break
      if (monsterSteps.every((steps) => steps(to) > ownSteps(to) + 1)) room++
    }
    return stepsToPellet(state, cell, rivals) - room * layout.floor.size
  }
  const yielded = cellToYield(state, player)
  const moves = HEADINGS.flatMap((heading) => {
    const cell = passage(layout, player.cell, heading)
    return cell === null || cell === yielded || rivals.includes(cell) ? [] : [{ heading, cost: costOf(cell) }]
  })
  return cheapest(moves, ({ cost }) => cost)[0]?.heading ?? null
}

/**
 * Plays any seat, and is silent while the player already runs the right way. The longer nobody eats, the more it
 * dares: a monster that is stuck by the last pellets would otherwise keep it away, and the match open, for good.
 */
export function createMazeBot(): Bot<MazeState, Heading> {
  let [pellets, beat, hunger] = [0, 0, 0]
  return (state, seat) => {
    hunger = state.pellets.size === pellets ? hunger + Number(state.beat !== beat) : 0
    pellets = state.pellets.size
    beat = state.beat
    const player = state.players.find((each) => each.seat === seat)
    // The line-up that is coming would forget a turn.
    if (!player || (state.arcade?.hold ?? 0) > READY) return null
    const heading = chooseHeading(state, seat, Math.min(SAFE_ROOM, PATIENCE - hunger))
    return heading === player.heading && player.keptTurn === null ? null : heading
  }
}
