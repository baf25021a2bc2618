import { SEATS, type BySeat, type Heading } from '../../../match/game.ts'
import type { Cell } from '../../kit/grid.ts'
import { passage, startsOf, type Layout } from './layout.ts'
import type { MazeState, Player } from './state.ts'

const PELLET_POINTS = 1
export const POWER_PELLET_POINTS = 5

export function playersAtStart(layout: Layout, count: number, lot?: number): Player[] {
  return startsOf(layout, count, lot).map((cell, index) => ({
    seat: SEATS[index]!,
    cell,
    heading: null,
    keptTurn: null,
    score: 0,
    caught: false,
  }))
}

/** A pellet in every cell but those of the players, who are at their starts. */
export function freshPellets(layout: Layout, players: readonly Player[]): Set<Cell> {
  const pellets = new Set(layout.floor)
  for (const { cell } of players) pellets.delete(cell)
  return pellets
}

export function steer(layout: Layout, player: Player, inputs: readonly Heading[]): Player {
  const turn = inputs.at(-1) ?? player.keptTurn
  if (player.caught || turn === null) return player
  return passage(layout, player.cell, turn) === null
    ? { ...player, keptTurn: turn }
    : { ...player, heading: turn, keptTurn: null }
}

export function destination(layout: Layout, { cell, heading }: Player): Cell {
  return heading === null ? cell : (passage(layout, cell, heading) ?? cell)
}

interface Stride {
  readonly from: Cell
  readonly to: Cell
}

/** True when both would end in one cell or pass through each other. Following into a vacated cell is fine. */
function collide(one: Stride, other: Stride): boolean {
  return one.to === other.to || (one.to === other.from && other.to === one.from)
}

/** Whoever is stopped stays in the way of those behind, so this goes on until nobody collides. */
function withoutCollisions(strides: readonly Stride[]): readonly Stride[] {
  const stopped = strides.filter(
    (one) => one.to !== one.from && strides.some((other) => other !== one && collide(one, other)),
  )
  if (stopped.length === 0) return strides
  return withoutCollisions(strides.map((one) => (stopped.includes(one) ? { ...one, to: one.from } : one)))
}

/** Players move at the same instant. Of those who collide none moves, so no seat has the right of way. */
export function movePlayers(
  layout: Layout,
  players: readonly Player[],
  inputs: BySeat<readonly Heading[]>,
): Player[] {
  const steered = players.map((player) => steer(layout, player, inputs[player.seat]))
  const free = steered.filter((player) => !player.caught)
  const strides = withoutCollisions(
    free.map((player) => ({ from: player.cell, to: destination(layout, player) })),
  )
  return steered.map((player) => ({ ...player, cell: strides[free.indexOf(player)]?.to ?? player.cell }))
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
