import type { Seat } from '../game.ts'
import { COUNTDOWN_MS } from '../timing/ticker.ts'
import { isMajority, type Assembly } from './assembly.ts'
import type { Roster } from './party-store.ts'

/** How long the match waits for a silent seat before a bot plays it. */
const SEAT_WAIT_MS = 3000
/** Before the first tick a phone may still be loading the game or its photo. */
const OPENING_WAIT_MS = 10_000
/** A seat that is there but holds up the ticks sits out for this long, and twice as long each further time. */
const FIRST_BAN_MS = 10_000

/** Those who must confirm each tick. */
export function activeIn({ people, resting }: Roster): Seat[] {
  return people.filter((seat) => !resting.includes(seat))
}

/** The host's choice of whom to wait for, and whom a bot stands in for. */
export class Bench {
  /** When `roster` next changes unprompted. */
  wakeAt: number | null = null
  readonly #bans = new Map<Seat, { readonly until: number; readonly ms: number }>()
  #stall: { readonly tick: number; readonly since: number } | null = null

  roster(assembly: Assembly, tick: number, before: Roster | null, isDone: (seat: Seat) => boolean): Roster {
    const { now, voters, present, absentSince } = assembly
    this.wakeAt = null
    const waitMs = tick === 0 ? OPENING_WAIT_MS : SEAT_WAIT_MS
    const absent = voters.filter((seat) => !present.includes(seat))
    if (!isMajority(assembly, present)) return { people: voters, resting: [], awaited: absent }
    const mayRest = (before?.people ?? voters).filter(
      (seat) => (absent.includes(seat) || before?.resting.includes(seat)) && isDone(seat),
    )
    const awaited = absent.filter(
      (seat) => !mayRest.includes(seat) && this.#isBefore((absentSince.get(seat) ?? now) + waitMs, now),
    )
    const fit = present.filter(
      (seat) => !mayRest.includes(seat) && !this.#isBefore(this.#bans.get(seat)?.until ?? now, now),
    )
    const playing = isMajority(assembly, fit) ? fit : present
    const people = voters.filter((seat) => [playing, awaited, mayRest].some((some) => some.includes(seat)))
    return {
      people,
      resting: people.filter((seat) => mayRest.includes(seat) && !playing.includes(seat)),
      awaited,
    }
  }

  /** Call while play goes on. Returns whether one of those who have not confirmed the next tick is now to sit out. */
  banLaggard(
    assembly: Assembly,
    roster: Roster,
    tick: number,
    tickMs: number,
    unconfirmed: readonly Seat[],
  ): boolean {
    const { now } = assembly
    if (this.#stall?.tick !== tick) this.#stall = { tick, since: this.#stall ? now : now + COUNTDOWN_MS }
    if (this.#isBefore(this.#stall.since + tickMs + SEAT_WAIT_MS, now)) return false
    const others = activeIn(roster).filter((seat) => !unconfirmed.includes(seat))
    if (unconfirmed.length === 0 || !isMajority(assembly, others)) return false
    for (const seat of unconfirmed) {
      const ms = 2 * (this.#bans.get(seat)?.ms ?? FIRST_BAN_MS / 2)
      this.#bans.set(seat, { until: now + ms, ms })
    }
    return true
  }

  halt(): void {
    this.#stall = null
  }

  #isBefore(at: number, now: number): boolean {
    if (at > now) this.wakeAt = Math.min(at, this.wakeAt ?? Infinity)
    return at > now
  }
}
