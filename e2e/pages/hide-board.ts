// Draws moments of a scripted match of hide and seek, as seat A sees them.
import { hide } from '../../src/games/hide/rules/rules.ts'
import { CLASSIC_MAP } from '../../src/games/hide/rules/maps.ts'
import { advance, opening } from '../../src/games/hide/rules/moves.ts'
import { viewFor } from '../../src/games/hide/rules/sight.ts'
import { LAY_MINE, STAY, type HideState, type Move } from '../../src/games/hide/rules/state.ts'
import { hideCollage } from '../../src/games/hide/ui/draw.ts'
import { collageSurface } from '../../src/games/kit/canvas/collage.ts'
import type { Frame } from '../../src/games/kit/canvas/painter.ts'
import type { Surface } from '../../src/games/kit/canvas/stage.ts'
import { DOWN, LEFT, RIGHT, UP } from '../../src/match/game.ts'
import type { BoardView } from '../../src/match/view.ts'

const MOVES: Readonly<Record<string, Move>> = { l: LEFT, u: UP, r: RIGHT, d: DOWN, m: LAY_MINE }

/** Each script has a letter a tick, from `MOVES`; any other stays. A seeks. */
export function framesOf(scripts: { A: string; B: string }, revealed: boolean): Frame<HideState>[] {
  let state = opening({ terrain: CLASSIC_MAP, seeker: 'A', limit: 300 })
  const seen = (): HideState => (revealed ? state : viewFor(state, 'A'))
  return scripts.A.split('').flatMap((letter, tick) => {
    const previous = seen()
    state = advance(state, { A: MOVES[letter] ?? STAY, B: MOVES[scripts.B.charAt(tick)] ?? STAY })
    const shown = { game: hide, seat: 'A', previous, state: seen(), pending: { A: [], B: [] } }
    // Drawing reads only these fields.
    const view = shown as unknown as BoardView<HideState>
    return [0.5, 1].map((progress) => ({
      view,
      progress,
      now: (tick + progress) * 200,
      reducedMotion: false,
    }))
  })
}

function newBoard(): { holder: HTMLElement; surface: Surface<HideState> } {
  const holder = document.createElement('div')
  const surface = collageSurface(holder, hideCollage)
  // Cells end within a pixel, as on most screens.
  surface.resize({ pixelsPerUnit: 20.4, ratio: 1 })
  return { holder, surface }
}

/** All that a script in the page could learn from the board: its elements, their styles and every pixel. */
function contentsOf(holder: HTMLElement): string {
  return JSON.stringify(
    [...holder.querySelectorAll<HTMLElement>('*')].map((element) => [
      element.getAttributeNames().sort(),
      element.style.cssText.split(/; ?/).sort(),
      element instanceof HTMLCanvasElement && element.toDataURL(),
    ]),
  )
}

/** What one board holds after each of these frames in turn. */
export function drawInTurn(frames: readonly Frame<HideState>[]): string[] {
  const { holder, surface } = newBoard()
  return frames.map((frame) => {
    surface.draw(frame)
    return contentsOf(holder)
  })
}
