import type { BoardView } from '../match/view.ts'

const FRAME_MS = 16

/** A screen's views, one for each change of match, phase or shown tick, with when each came. */
export type Pictures = { readonly view: BoardView; readonly at: number }[]

/** Returns whether the view was a new picture. */
export function notePicture(pictures: Pictures, view: BoardView): boolean {
  const last = pictures.at(-1)?.view
  if (last?.id === view.id && last.shownTick === view.shownTick && last.phase === view.phase) return false
  pictures.push({ view, at: Date.now() })
  return true
}

/** The share of play for which a screen stood still a frame or more past its tick's end. Pauses for a bad link count too. */
export function stillShare(pictures: Pictures): number {
  let [stalled, total] = [0, 0]
  for (const [index, { view, at }] of pictures.entries()) {
    const next = pictures[index + 1]
    if (!next || view.phase === 'over' || view.shownTick === 0 || next.view.phase === 'over') continue
    total += next.at - at
    const late = next.at - at - (view.phase === 'playing' ? (view.game.tickMs?.(view.state) ?? 0) : 0)
    if (late >= FRAME_MS) stalled += late
  }
  return stalled / total
}
