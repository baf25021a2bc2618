const PATIENCE_MS = 40_000
const POLL_MS = 10

export function sleep(ms: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, ms))
}

/** Polls, so it serves for setting up and never for timing. */
export async function until(what: string, holds: () => boolean): Promise<void> {
  for (const deadline = Date.now() + PATIENCE_MS; !holds(); await sleep(POLL_MS)) {
    if (Date.now() > deadline) throw new Error(`Gave up waiting for ${what}`)
  }
}

/** A lost write fails the measure rather than hanging it. */
export function inTime<T>(what: string, promise: Promise<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => reject(new Error(`Gave up waiting for ${what}`)), PATIENCE_MS)
    void promise.then(resolve, reject).finally(() => clearTimeout(timer))
  })
}
