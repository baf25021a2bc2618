/** What happened between the starts of two animation frames. */
export interface FrameRecord {
  readonly ms: number
  /** In the app's frame callbacks, which only record what to draw. The browser rasters it afterwards. */
  readonly drawingMs: number
  readonly commits: number
  readonly ticks: number
}

declare global {
  /** Resolves after that long, or as soon as the board is no longer in play. */
  function recordPlay(ms: number): Promise<FrameRecord[]>
}

/** Runs in the page, before the app. */
export function installFrameProbe(): void {
  let [commits, drawingMs] = [0, 0]

  // React reports every commit to its developer tools, in production builds too.
  Reflect.set(globalThis, '__REACT_DEVTOOLS_GLOBAL_HOOK__', {
    supportsFiber: true,
    inject: () => 1,
    onCommitFiberRoot: () => commits++,
  })

  const request = requestAnimationFrame.bind(window)
  window.requestAnimationFrame = (callback) =>
    request((time) => {
      const start = performance.now()
      callback(time)
      drawingMs += performance.now() - start
    })

  globalThis.recordPlay = async (ms) => {
    const board = document.querySelector<HTMLElement>('[data-testid="board"]')?.dataset
    const nextFrame = async (): Promise<FrameRecord> => {
      const time = await new Promise<number>(request)
      return { ms: time, drawingMs, commits, ticks: Number(board?.tick) }
    }
    const records: FrameRecord[] = []
    let last = await nextFrame()
    const end = last.ms + ms
    while (last.ms < end && board?.phase === 'playing') {
      const now = await nextFrame()
      records.push({
        ms: now.ms - last.ms,
        drawingMs: now.drawingMs - last.drawingMs,
        commits: now.commits - last.commits,
        ticks: now.ticks - last.ticks,
      })
      last = now
    }
    return records
  }
}
