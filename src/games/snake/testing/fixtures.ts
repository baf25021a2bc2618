import type { Heading, Seat } from '../../../match/game.ts'
import { cellAt, opposite, type Cell } from '../../kit/grid.ts'
import {
  FIELD,
  OWN_COLOUR,
  wrappedNeighbour,
  type Food,
  type Snake,
  type SnakeState,
} from '../rules/state.ts'

export function at(row: number, column: number): Cell {
  return cellAt(FIELD, { row, column })
}

/** `links` lead from the head to the tail. */
export function snakeAt(seat: Seat, head: Cell, links: readonly [Heading, ...Heading[]], score = 0): Snake {
  let cell = head
  const body = [head, ...links.map((link) => (cell = wrappedNeighbour(cell, link)))]
  return { seat, body, colours: body.map(() => OWN_COLOUR), heading: opposite(links[0]), score, alive: true }
}

export function foodAt(cell: Cell, worth = 20, colour = 1): Food {
  return { cell, colour, worth }
}

/** Unless told otherwise, the foods lie out of the way in the bottom right corner. */
export function fieldWith(snakes: readonly Snake[], changes: Partial<SnakeState> = {}): SnakeState {
  const foods = [26, 27, 28, 29].map((column) => foodAt(at(15, column)))
  return {
    snakes,
    foods,
    leastLevel: 1,
    wrap: false,
    playOn: false,
    skipping: false,
    elapsedMs: 0,
    random: 1,
    ...changes,
  }
}
