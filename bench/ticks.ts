import { chooseHeading } from '../src/games/maze/bot/bot.ts'
import { maze } from '../src/games/maze/rules/rules.ts'
import type { MazeState } from '../src/games/maze/rules/state.ts'
import type { Heading, Seat } from '../src/match/game.ts'

export type Tick = { readonly array: string; readonly A_Score: number; readonly B_Score: number }

function turns(state: MazeState, seat: Seat): Heading[] {
  const heading = chooseHeading(state, seat)
  return heading ? [heading] : []
}

/**
 * Endless ticks with the grids of a maze between two bots. The scores are counters, so that all three keys change
 * at every tick and no store can skip a write.
 */
export function threeKeyTicks(grids: readonly string[]): (tick: number) => Tick {
  return (tick) => ({ array: grids[tick % grids.length] ?? '', A_Score: tick, B_Score: tick + 1 })
}

export function mazeGrids(): string[] {
  const grids = new Set<string>()
  let state = maze.setup({ options: { mode: 'classic', monsters: 2 }, seed: 1, players: 2, round: 0 })
  for (let tick = 0; tick < 100 && !maze.outcome(state); tick++) {
    state = maze.step(state, { A: turns(state, 'A'), B: turns(state, 'B'), C: [], D: [] })
    grids.add(maze.encode(state).grid)
  }
  return [...grids]
}
