import { chooseHeading } from '../../src/games/maze/bot.ts'
import { maze } from '../../src/games/maze/rules.ts'
import type { MazeState } from '../../src/games/maze/state.ts'
import { openInternalGroup } from '../../src/group/device-group.ts'
import type { InternalGroup } from '../../src/group/internal.ts'
import type { Seat } from '../../src/match/game.ts'
import { openMatch } from '../../src/match/open-match.ts'
import type { MatchControls, MatchView } from '../../src/match/view.ts'
import type { Tick } from '../ticks.ts'
import type { Place } from './contender.ts'
import { until } from './waiting.ts'

let group: InternalGroup
let controls: MatchControls
const published: Tick[] = []

/** Presses a key whenever the bot wants another heading, as a player would. */
function steer({ state, seat, headings, phase }: MatchView): void {
  const heading = phase === 'playing' ? chooseHeading(state as MazeState, seat) : null
  if (heading && heading !== headings[seat]) controls.send(seat, heading)
}

/** The match engine and the maze as the app runs them, with a bot at the keys and nothing drawn. */
export async function sitDown({ secret, server }: Place, seat: Seat): Promise<void> {
  group = await openInternalGroup({ secret, servers: server ? [server] : [], deviceId: `device-${seat}` })
  controls = await openMatch({
    group,
    partnerId: `device-${seat === 'A' ? 'B' : 'A'}`,
    loadGame: () => Promise.resolve({ game: maze }),
  })
  let steeredAt = -1
  controls.subscribe(() => {
    const view = controls.view()
    if (!view) return
    published[view.tick] = { array: view.grid, A_Score: view.scores.A, B_Score: view.scores.B }
    if (view.phase !== 'playing' || view.shownTick === steeredAt) return
    steeredAt = view.shownTick
    setTimeout(() => steer(view))
  })
  controls.setShown(true)
}

export function matchIsDirect(): Promise<void> {
  return until('a direct link', () => group.peers()[0]?.path === 'direct')
}

export function startMaze(): void {
  controls.takeSeat({ game: 'maze', options: { mode: 'classic', monsters: 2 }, seat: 'A' })
}

/** Every board so far, once there is one for this tick or the match is over. */
export async function boardsThrough(tick: number): Promise<Tick[]> {
  await until(`tick ${tick}`, () => published.length > tick || controls.view()?.phase === 'over')
  return published
}
