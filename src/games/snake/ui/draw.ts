import type { SomeSeats } from '../../../match/game.ts'
import type { Frame, Painter, Spot } from '../../kit/canvas/painter.ts'
import { SEAT_COLOURS } from '../../kit/kit.ts'
import { cellAhead, snakeOf, type Food, type SnakeState } from '../rules/state.ts'
import { words } from '../words.ts'
import { fieldSize, shownBodyPath, spotOf, wrapShifts } from './body-path.ts'
import { BORDER, drawField, drawFood, drawLabel, foodColour } from './draw-field.ts'
import { drawSnake } from './draw-snake.ts'

/** How long a meal's worth floats above the field. */
const MEAL_MS = 900

function foodsMissingFrom(state: SnakeState, foods: readonly Food[]): Food[] {
  return foods.filter((food) => !state.foods.some(({ cell }) => cell === food.cell))
}

function drawFoods(context: CanvasRenderingContext2D, frame: Frame<SnakeState>, upright: boolean): void {
  const { view, progress, now, reducedMotion } = frame
  const before = view.previous ?? view.state
  const fresh = foodsMissingFrom(before, view.state.foods)
  for (const food of foodsMissingFrom(view.state, before.foods)) {
    drawFood(context, food, spotOf(food.cell, upright), 1 - progress ** 3)
  }
  for (const food of view.state.foods) {
    const pulse = reducedMotion ? 1 : 1 + Math.sin(now / 300 + food.cell) * 0.05
    drawFood(context, food, spotOf(food.cell, upright), pulse * (fresh.includes(food) ? progress : 1))
  }
}

function drawSnakes(context: CanvasRenderingContext2D, frame: Frame<SnakeState>, upright: boolean): void {
  const { view, progress, now, reducedMotion } = frame
  const { state } = view
  const before = view.previous ?? state
  const field = fieldSize(upright)

  function place(spot: Spot, paint: () => void): void {
    if (!state.wrap) return paint()
    for (const { x, y } of wrapShifts(spot, field)) {
      context.translate(x, y)
      paint()
      context.translate(-x, -y)
    }
  }

  for (const snake of state.snakes) {
    const earlier = snakeOf(before, snake.seat) ?? snake
    const path = shownBodyPath(frame, snake.seat, upright)
    if (!path) continue
    const ahead = cellAhead(state, snake.body[0], snake.heading)
    const biting = snake.score > earlier.score && progress < 0.7
    const hungry = snake.alive && (biting || state.foods.some(({ cell }) => cell === ahead))
    drawSnake(context, { snake, path, hungry, place, time: reducedMotion ? 0 : now / 1000 })
  }
}

/** Above each head, or below it where the body or the fence is in the way. */
function drawLabels(
  context: CanvasRenderingContext2D,
  frame: Frame<SnakeState>,
  upright: boolean,
  labels: SomeSeats<string>,
): void {
  for (const { seat } of frame.view.state.snakes) {
    const [label, path] = [labels[seat], shownBodyPath(frame, seat, upright)]
    if (!label || !path) continue
    const { x, y } = path.at(0)
    const below = y < 2 || path.at(1).y < y - 0.5
    drawLabel(context, label, SEAT_COLOURS[seat], { x, y: y + (below ? 1.5 : -1.5) }, fieldSize(upright))
  }
}

/** `labels` point out snakes in the countdown. */
export function createSnakePainter(
  upright: boolean,
  wrap: boolean,
  labels: SomeSeats<string>,
): Painter<SnakeState> {
  const field = fieldSize(upright)
  let meals: { readonly food: Food; readonly at: number }[] = []
  let lastDrawn: SnakeState | null = null

  /** A meal's label outlasts a tick, so it is remembered between frames. */
  function updateMeals({ view, now, reducedMotion }: Frame<SnakeState>): void {
    const eaten = foodsMissingFrom(view.state, lastDrawn?.foods ?? []).map((food) => ({ food, at: now }))
    meals = reducedMotion ? [] : [...meals, ...eaten].filter(({ at }) => now - at < MEAL_MS)
    lastDrawn = view.state
  }

  return {
    size: { width: field.width + 2 * BORDER, height: field.height + 2 * BORDER },
    backdrop: (context) => drawField(context, field, wrap),
    draw(context, frame) {
      context.translate(BORDER, BORDER)
      if (wrap) {
        context.beginPath()
        context.rect(0, 0, field.width, field.height)
        context.clip()
      }
      drawFoods(context, frame, upright)
      // A label lies under the snakes, so that it hides none.
      if (frame.view.phase === 'countdown') drawLabels(context, frame, upright, labels)
      drawSnakes(context, frame, upright)
      updateMeals(frame)
      for (const { food, at } of meals) {
        const age = (frame.now - at) / MEAL_MS
        const { x, y } = spotOf(food.cell, upright)
        context.globalAlpha = 1 - age ** 3
        drawLabel(context, words.gain(food.worth), foodColour(food.colour), { x, y: y - 0.9 - age }, field)
      }
      return frame.view.phase === 'countdown' || frame.view.phase === 'playing' || meals.length > 0
    },
  }
}
