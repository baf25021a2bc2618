const KEPT_SAMPLES = 8
/** For rounding and drift. */
const SLACK_MS = 5

/** Clocks drift, so a sample counts as this much slower for each millisecond of its age. */
const AGEING = 0.01

export interface Timing {
  readonly rttMs: number
  /** Added to a time on our clock, it gives the same moment on the other device's clock. */
  readonly offsetMs: number
}

/** Estimates the round trip and the clock offset from heartbeats. */
export class RoundTrip {
  #samples: (Timing & { readonly at: number })[] = []

  record(sentAt: number, answeredAt: number, receivedAt: number): void {
    const sample = {
      at: receivedAt,
      rttMs: Math.max(0, receivedAt - sentAt),
      offsetMs: answeredAt - (sentAt + receivedAt) / 2,
    }
    // A clock stops while its phone sleeps. Samples that no delay could reconcile with this one are from before.
    const consistent = this.#samples.filter(
      ({ rttMs, offsetMs }) => Math.abs(offsetMs - sample.offsetMs) <= (rttMs + sample.rttMs) / 2 + SLACK_MS,
    )
    this.#samples = [...consistent.slice(1 - KEPT_SAMPLES), sample]
  }

  /** The quickest recent exchange waited in the fewest queues, so it says most about the path and the clocks. */
  estimate(): Timing | null {
    const [best] = [...this.#samples].sort(
      (one, other) => one.rttMs - other.rttMs - AGEING * (one.at - other.at),
    )
    return best ? { rttMs: best.rttMs, offsetMs: best.offsetMs } : null
  }
}
