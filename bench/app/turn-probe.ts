export interface TurnPlan {
  /** The player's colour, as `#rrggbb`. */
  readonly colour: string
  /** The corridor that the player runs in, of so many columns. */
  readonly column: number
  readonly columns: number
  readonly presses: number
  readonly everyMs: number
}

/**
 * Runs in the page, with the player at the top of a straight corridor. Sends it down and up again, and returns the
 * time from each reversing key to the first animation frame whose pixels show the player moving the new way.
 */
export async function timeTurns({ colour, column, columns, presses, everyMs }: TurnPlan): Promise<number[]> {
  /** In cells. A frame's step is 0.1, and the player's breathing moves it by far less than this. */
  const LEAST_STEP = 0.03
  const COLOUR_TOLERANCE = 40

  const canvas = document.querySelector<HTMLCanvasElement>('[data-testid="board"] canvas[role="img"]')
  const context = canvas?.getContext('2d')
  if (!canvas || !context) throw new Error('The board has no canvas')
  const cell = canvas.width / columns
  const wanted = [1, 3, 5].map((at) => parseInt(colour.slice(at, at + 2), 16))

  const playerRow = (): number => {
    const { data, width } = context.getImageData(column * cell, 0, cell, canvas.height)
    let [sum, count] = [0, 0]
    for (let pixel = 0; pixel < data.length / 4; pixel++) {
      let distance = 255 - data[pixel * 4 + 3]!
      for (let channel = 0; channel < 3; channel++)
        distance += Math.abs(data[pixel * 4 + channel]! - wanted[channel]!)
      if (distance > COLOUR_TOLERANCE) continue
      sum += Math.floor(pixel / width)
      count++
    }
    return sum / count / cell
  }

  const turns: { at: number; sign: number }[] = []
  const press = (sign: number): void => {
    turns.push({ at: performance.now(), sign })
    dispatchEvent(new KeyboardEvent('keydown', { code: sign > 0 ? 'ArrowDown' : 'ArrowUp' }))
  }
  // The first run is twice as long, which leaves the player in the corridor's middle, clear of both ends.
  press(1)
  for (let turn = 0; turn < presses; turn++) setTimeout(press, (turn + 2) * everyMs, turn % 2 === 0 ? -1 : 1)

  const steps: { at: number; step: number }[] = []
  const end = performance.now() + (presses + 3) * everyMs
  for (let row = playerRow(); performance.now() < end;) {
    await new Promise(requestAnimationFrame)
    const at = performance.now()
    // The app may draw after us in this frame, so the pixels are read once the frame is done.
    await new Promise((resolve) => setTimeout(resolve))
    const next = playerRow()
    steps.push({ at, step: next - row })
    row = next
  }

  return turns.slice(1).map(({ at, sign }) => {
    const moves = steps.filter((each) => each.at > at).map((each) => ({ ...each, step: each.step * sign }))
    const shown = moves.find(({ step }) => step > LEAST_STEP)
    if (!shown || shown.at - at > everyMs) throw new Error('A turn never showed on the canvas')
    return shown.at - at
  })
}
