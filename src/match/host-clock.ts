/** While ticks run, a correction stretches or shortens each by no more than this share, which nobody notices. */
const MAX_SLEW = 0.04

/** The host's clock as a guest knows it. No two clocks run at one rate, so it keeps following the heartbeats. */
export class HostClock {
  #offsetMs = 0
  #followedAt = 0

  /** Added to our clock, it gives the host's. */
  get offsetMs(): number {
    return this.#offsetMs
  }

  follow(measuredMs: number, now: number, ticking: boolean): void {
    const most = ticking ? MAX_SLEW * (now - this.#followedAt) : Infinity
    this.#offsetMs += Math.max(-most, Math.min(most, measuredMs - this.#offsetMs))
    this.#followedAt = now
  }
}
