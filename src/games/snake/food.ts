import type { Cell } from '../kit/grid.ts'
import { randomBelow } from '../kit/random.ts'
import { CELLS, FOOD_COLOURS, LEAST_WORTH, MOST_WORTH, type SnakeState } from './state.ts'

export const FOODS_AT_ONCE = 4

export function withFoodAt(state: SnakeState, cell: Cell): SnakeState {
  const [hue, afterHue] = randomBelow(state.random, FOOD_COLOURS)
  const [extra, random] = randomBelow(afterHue, MOST_WORTH - LEAST_WORTH + 1)
  const foods = [...state.foods, { cell, colour: hue + 1, worth: LEAST_WORTH + extra }]
  return { ...state, random, foods: foods.sort((first, second) => first.cell - second.cell) }
}

/** Draws from a list of the free cells, because guessing until one is free never ends on a full field. */
export function restocked(state: SnakeState): SnakeState {
  if (state.foods.length >= FOODS_AT_ONCE) return state
  const taken = new Set([...state.snakes.flatMap(({ body }) => body), ...state.foods.map(({ cell }) => cell)])
  const free = Array.from({ length: CELLS }, (_, cell) => cell).filter((cell) => !taken.has(cell))
  const [index, random] = randomBelow(state.random, Math.max(1, free.length))
  const cell = free[index]
  return cell === undefined ? state : restocked(withFoodAt({ ...state, random }, cell))
}
