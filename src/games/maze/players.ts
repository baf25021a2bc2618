import type { BySeat, Heading } from '../../match/game.ts'
import type { Cell } from '../shared/grid.ts'
import { passage, type Layout } from './layout.ts'
import type { Player } from './state.ts'

function steer(layout: Layout, player: Player, inputs: readonly Heading[]): Player {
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
