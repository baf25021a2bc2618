import type { Page } from '@playwright/test'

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
