import { expect, type Page } from '@playwright/test'
import type { Device } from './device.ts'

/** What a match's screen showed at one moment. */
export interface Frame {
  /** Milliseconds since the epoch. Every test host shares this machine's clock. */
  readonly at: number
  readonly seat: string
  readonly phase: string
  readonly tick: number
  readonly grid: string
  readonly scoreA: number
  readonly scoreB: number
  /** Undefined where no link is shown, as in solo play. */
  readonly path: string | undefined
}

declare global {
  function reportFrame(frame: Frame): Promise<void>
}

/** Returns a list that gains a frame whenever the page's board or link status changes, across reloads. */
export async function recordFrames(page: Page): Promise<readonly Frame[]> {
  const frames: Frame[] = []
  await page.exposeFunction('reportFrame', (frame: Frame) => void frames.push(frame))
  await page.addInitScript(observeBoard)
  return frames
}

/** Runs in the page, because polling from outside would miss ticks. */
function observeBoard(): void {
  const hooks = (id: string) => document.querySelector<HTMLElement>(`[data-testid="${id}"]`)?.dataset
  let previous = ''

  new MutationObserver(() => {
    const board = hooks('board')
    if (!board) return
    const shown = {
      seat: board.seat ?? '',
      phase: board.phase ?? '',
      tick: Number(board.tick),
      grid: board.grid ?? '',
      scoreA: Number(board.scoreA),
      scoreB: Number(board.scoreB),
      path: hooks('link-status')?.path,
    }
    const current = JSON.stringify(shown)
    if (current !== previous) void reportFrame({ at: Date.now(), ...shown })
    previous = current
  }).observe(document, { subtree: true, childList: true, attributes: true })
}

export function boardOf({ grid, scoreA, scoreB }: Frame): Pick<Frame, 'grid' | 'scoreA' | 'scoreB'> {
  return { grid, scoreA, scoreB }
}

/** Whenever either device showed a tick, before or after any reload, it had the same grid and scores. */
export function expectOneHistory(first: Device, second: Device): void {
  const firstShown = new Map<number, Frame>()
  for (const frame of [...first.frames, ...second.frames]) {
    const earlier = firstShown.get(frame.tick)
    if (earlier) expect(boardOf(frame), `The board at tick ${frame.tick}`).toEqual(boardOf(earlier))
    else firstShown.set(frame.tick, frame)
  }

  const ticksOfFirst = new Set(first.frames.map((frame) => frame.tick))
  const ticksOfBoth = new Set(
    second.frames.map((frame) => frame.tick).filter((tick) => ticksOfFirst.has(tick)),
  )
  expect(ticksOfBoth.size, 'Ticks that both devices showed').toBeGreaterThan(3)
}

/** A paused screen may show its own older copy until it has synced, but play never goes back. */
export function expectNoTickUndone(device: Device): void {
  let highest = 0
  for (const { tick, phase } of device.frames) {
    if (phase !== 'paused') expect(tick, `The tick in the phase "${phase}"`).toBeGreaterThanOrEqual(highest)
    highest = Math.max(highest, tick)
  }
}
