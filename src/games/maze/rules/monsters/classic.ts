// Classic's monsters walk straight at the nearest player, and do not look for a way round a wall.
import { DOWN, LEFT, RIGHT, UP, type Heading } from '../../../../match/game.ts'
import { distance, pointOf, type Cell } from '../../../kit/grid.ts'
import { pick } from '../../../kit/random.ts'
import { passage, type Layout } from '../layout.ts'
import { freePlayers, type MazeState } from '../state.ts'

/** The cells of the free players nearest to a monster: several when they are equally near. */
export function nearestPrey(layout: Layout, state: MazeState, monster: Cell): Cell[] {
  const cells = freePlayers(state).map((player) => player.cell)
  const least = Math.min(...cells.map((cell) => distance(layout, monster, cell)))
  return cells.filter((cell) => distance(layout, monster, cell) === least)
}

/** The headings that close a gap: the larger gap first, and the vertical one on a tie. */
function approaches(layout: Layout, monster: Cell, target: Cell): Heading[] {
  const from = pointOf(layout, monster)
  const to = pointOf(layout, target)
  const down = to.row - from.row
  const across = to.column - from.column
  const vertical: Heading[] = down === 0 ? [] : [down > 0 ? DOWN : UP]
  const horizontal: Heading[] = across === 0 ? [] : [across > 0 ? RIGHT : LEFT]
  return Math.abs(down) >= Math.abs(across) ? [...vertical, ...horizontal] : [...horizontal, ...vertical]
}

/** Monsters move in turn, and to each of them the others are walls. */
export function moveMonsters(layout: Layout, state: MazeState): MazeState {
  const monsters = [...state.monsters]
  let random = state.random
  for (const [index, monster] of state.monsters.entries()) {
    // A coin settles a tie, so that no seat is chased more.
    const [target, nextRandom] = pick(nearestPrey(layout, state, monster), random)
    random = nextRandom
    if (target === undefined) continue
    monsters[index] =
      approaches(layout, monster, target)
        .map((heading) => passage(layout, monster, heading))
        .find((cell) => cell !== null && !monsters.includes(cell)) ?? monster
  }
  return { ...state, monsters, random }
}
