import type { BySeat, Heading, Seat } from '../../../match/game.ts'
import type { Cell } from '../../kit/grid.ts'
import { passage, type Layout } from './layout.ts'
import type { MazeState, Player } from './state.ts'

const PELLET_POINTS = 1
export const POWER_PELLET_POINTS = 5

export function playerAtStart(layout: Layout, seat: Seat): Player {
  return { seat, cell: layout.playerStarts[seat], heading: null, keptTurn: null, score: 0, caught: false }
}

/** A pellet in every cell but those where the players start. */
export function freshPellets(layout: Layout, players: readonly Player[]): Set<Cell> {
  const pellets = new Set(layout.floor)
  for (const { seat } of players) pellets.delete(layout.playerStarts[seat])
  return pellets
}

export function steer(layout: Layout, player: Player, inputs: readonly Heading[]): Player {
  const turn = inputs.at(-1) ?? player.keptTurn
  if (player.caught || turn === null) return player
  return passage(layout, player.cell, turn) === null
    ? { ...player, keptTurn: turn }
    : { ...player, heading: turn, keptTurn: null }
}

function destination(layout: Layout, { cell, heading }: Player): Cell {
  return heading === null ? cell : (passage(layout, cell, heading) ?? cell)
}

/** True when both would end in one cell or pass through each other. Following into a vacated cell is fine. */
function collide(layout: Layout, one: Player, other: Player): boolean {
  const oneGoal = destination(layout, one)
  const otherGoal = destination(layout, other)
  return oneGoal === otherGoal || (oneGoal === other.cell && otherGoal === one.cell)
}

/** Players move at the same instant. When they collide neither moves, so neither seat has the right of way. */
export function movePlayers(
  layout: Layout,
  players: readonly Player[],
  inputs: BySeat<readonly Heading[]>,
): Player[] {
  const steered = players.map((player) => steer(layout, player, inputs[player.seat]))
  const [one, other] = steered.filter((player) => !player.caught)
  if (one && other && collide(layout, one, other)) return steered
  return steered.map((player) => (player.caught ? player : { ...player, cell: destination(layout, player) }))
}

export function capture<State extends MazeState>(state: State): State {
  const players = state.players.map((player) =>
    state.monsters.includes(player.cell) ? { ...player, caught: true } : player,
  )
  return { ...state, players }
}

export function eat<State extends MazeState>(layout: Layout, state: State): State {
  const pellets = new Set(state.pellets)
  const players = state.players.map((player) => {
    if (player.caught || !pellets.delete(player.cell)) return player
    const points = layout.powerCells.includes(player.cell) ? POWER_PELLET_POINTS : PELLET_POINTS
    return { ...player, score: player.score + points }
  })
  return { ...state, pellets, players }
}
