import type { Run } from '../records/schemas.ts'

const COUNTDOWN_STEPS = 3
const COUNTDOWN_STEP_MS = 700
export const COUNTDOWN_MS = COUNTDOWN_STEPS * COUNTDOWN_STEP_MS

/** How far a device's own count may run ahead of the last published tick before it stalls. */
const MAX_LEAD_MS = 400
/** A device that is behind catches up by shortening its ticks to no less than this share. */
const SHORTEST_TICK = 0.75

/**
 * One device's count of the ticks in a run. Ticks fall due at fixed times after the run's anchor, so lateness
 * does not add up. All times here are on the host's clock.
 */
export class Ticker {
  readonly runId: string
  #tick: number
  #tickedAt = -Infinity

  constructor(runId: string, tick: number) {
    this.runId = runId
    this.#tick = tick
  }

  /** The last tick whose boundary has passed on this device. */
  get tick(): number {
    return this.#tick
  }

  /** When the schedule has the boundary of tick number `tick`. */
  static scheduled(run: Run, tick: number): number {
    return run.at + (tick - run.tick) * run.tickMs
  }

  /** When the next boundary is due, or null while the published board lags too far behind. */
  nextAt(run: Run, published: number): number | null {
    if (this.#tick - published >= Math.max(2, Math.ceil(MAX_LEAD_MS / run.tickMs))) return null
    return Math.max(Ticker.scheduled(run, this.#tick + 1), this.#tickedAt + SHORTEST_TICK * run.tickMs)
  }

  /** The estimate of the host's clock may step back, and the last boundary must not then lie in the future. */
  rewindTo(now: number): void {
    this.#tickedAt = Math.min(this.#tickedAt, now)
  }

  advance(now: number): void {
    this.#tick++
    this.#tickedAt = now
  }
}

/** 3, 2 or 1 and when that changes, or null once the run has started. */
export function countdownAt(
  run: Run,
  now: number,
): { readonly step: number; readonly endsAt: number } | null {
  if (now >= run.startsAt) return null
  const step = Math.min(COUNTDOWN_STEPS, Math.ceil((run.startsAt - now) / COUNTDOWN_STEP_MS))
  return { step, endsAt: run.startsAt - (step - 1) * COUNTDOWN_STEP_MS }
}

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
