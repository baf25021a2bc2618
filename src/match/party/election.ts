import type { Seat } from '../game.ts'
import { read, write, type DatedKeys } from '../records/match-store.ts'
import { isMajority, type Assembly } from './assembly.ts'
import { Ballot, MAX_TERM, type PartyStore } from './party-store.ts'

/** How long a host may be gone before a seat gives up on it. A reload takes less. */
const HOST_WAIT_MS = 4000
/** The lowest seat stands first. Each of the others gives the one before it this long. */
const TURN_MS = 1500
const BALLOT_KEY = 'ballot'

interface ElectionOptions {
  readonly match: string
  readonly seat: Seat
  readonly store: PartyStore
  /** A store that never leaves this device. */
  readonly secrets: DatedKeys
  /** Settles when the disk has all that the shared store holds now. */
  readonly saved: () => Promise<unknown>
  readonly wake: () => void
}

/** The latest term's board, as far as an election cares. */
export interface Reign {
  readonly host: Seat
  readonly isOver: boolean
}

/** A seat's ballots only ever rise in this order. */
function rankOf(ballot: Ballot | undefined): number {
  return ballot?.vote ? 2 * ballot.vote.term + Number(ballot.hasResult) : -1
}

/**
 * One seat's part in choosing the host, and in making a result final.
 *
 * A term has one host, and that is one page load: after a reload a host may have forgotten ticks that it had sent.
 * A replica merges a write only with all that its writer had seen, so whoever counts a vote holds every board that the
 * voter had stored. The same goes for leaving, which is why it takes a voter out at once.
 */
export class Election {
  /** When `advance` next has something to do unprompted. */
  wakeAt: number | null = null
  readonly #options: ElectionOptions
  #own: Ballot
  #unsaved = 0
  /** The term for which this page stood. */
  #stoodIn: number | null = null
  #savingResultOf: number | null = null
  #latest = { term: -1, seenAt: Infinity }
  #inMinoritySince: number | null = null
  #agreedAt: number | null = null

  constructor(options: ElectionOptions) {
    const { match, secrets } = options
    const kept = read(secrets, BALLOT_KEY, Ballot)
    this.#options = options
    this.#own = kept?.match === match ? kept : { match, vote: null, hasResult: false }
  }

  /** Whether this seat may play in that term. */
  confirms(term: number): boolean {
    return this.#own.vote?.term === term
  }

  hosts({ term, voters }: Assembly, reign: Reign | null): boolean {
    const { seat } = this.#options
    return this.#stoodIn === term && this.confirms(term) && reign?.host === seat && voters.includes(seat)
  }

  /** Whether this page may begin the latest term. A rival may have counted the vote of one who has left since. */
  hasWon(assembly: Assembly): boolean {
    const { term, ballots, voters } = assembly
    const { seat, store } = this.#options
    if (this.#stoodIn !== term || !this.confirms(term) || !voters.includes(seat)) return false
    const voted = store.people.filter((each) => ballots[each]?.vote?.term === term)
    const inFavour = voted.filter((each) => ballots[each]?.vote?.seat === seat)
    return (
      isMajority(assembly, inFavour) &&
      voted.every((each) => inFavour.includes(each) || voters.includes(each))
    )
  }

  advance(assembly: Assembly, reign: Reign | null): void {
    const { seat, store } = this.#options
    const { term, ballots, voters } = assembly
    this.wakeAt = null
    if (!voters.includes(seat)) return
    const shared = ballots[seat]
    // Another device of this person's had the seat.
    if (shared && rankOf(shared) > rankOf(this.#own)) this.#own = shared
    if (this.#unsaved === 0 && rankOf(this.#own) > rankOf(shared)) store.setBallot(seat, this.#own)

    const vote = Object.values(ballots).find((ballot) => ballot.vote?.term === term)?.vote
    if (vote && term > (this.#own.vote?.term ?? -1)) this.#cast({ vote, hasResult: false })
    if (term !== (this.#own.vote?.term ?? -1)) return
    if (reign?.isOver) this.#storeResult(term)
    this.#replaceLostHost(assembly, reign)
  }

  rest(): void {
    this.wakeAt = null
  }

  /** Nobody stands until a majority has given up, so that one seat with a poor link cannot unseat a host. */
  #replaceLostHost(assembly: Assembly, reign: Reign | null): void {
    const { seat, store } = this.#options
    const { now, term, statuses, voters, present } = assembly
    const gaveUp = this.#isDue(this.#patienceEndsAt(assembly, reign), now)
    store.updateStatus(seat, { gaveUpAt: gaveUp ? term + 1 : null })
    const agreeing = present.filter((each) => (each === seat ? gaveUp : statuses[each].gaveUpAt === term + 1))
    const agreed = agreeing.includes(seat) && isMajority(assembly, agreeing)
    this.#agreedAt = agreed ? (this.#agreedAt ?? now) : null
    const opens = term < 0 && seat === voters[0] && present.includes(seat)
    const standsAt = this.#agreedAt === null ? null : this.#agreedAt + agreeing.indexOf(seat) * TURN_MS
    if (!opens && !this.#isDue(standsAt, now)) return
    if (term >= MAX_TERM) throw new Error('it has changed its host too often')
    this.#stoodIn = term + 1
    this.#cast({ vote: { term: term + 1, seat }, hasResult: false })
  }

  #patienceEndsAt(assembly: Assembly, reign: Reign | null): number | null {
    const { now, term, statuses, voters, present, absentSince } = assembly
    if (term !== this.#latest.term || now < this.#latest.seenAt) this.#latest = { term, seenAt: now }
    const inMinority = this.hosts(assembly, reign) && !isMajority(assembly, present)
    this.#inMinoritySince = inMinority ? (this.#inMinoritySince ?? now) : null
    const after = (since: number | null | undefined): number | null =>
      since === null || since === undefined ? null : Math.max(since, this.#latest.seenAt) + HOST_WAIT_MS

    if (!reign) return after(this.#latest.seenAt)
    if (this.hosts(assembly, reign)) return after(this.#inMinoritySince)
    const { host } = reign
    const hasStoodDown =
      host === this.#options.seat || !voters.includes(host) || statuses[host].gaveUpAt === term + 1
    return hasStoodDown ? now : after(absentSince.get(host))
  }

  #isDue(at: number | null, now: number): boolean {
    if (at !== null && at > now) this.wakeAt = Math.min(at, this.wakeAt ?? Infinity)
    return at !== null && at <= now
  }

  /** As elsewhere, a disk that fails does not stop the match. */
  #storeResult(term: number): void {
    if (this.#own.hasResult || this.#savingResultOf === term) return
    this.#savingResultOf = term
    void Promise.allSettled([this.#options.saved()]).then(
      () => this.confirms(term) && this.#cast({ hasResult: true }),
    )
  }

  #cast(changes: Partial<Ballot>): void {
    const { secrets, wake } = this.#options
    this.#own = { ...this.#own, ...changes }
    this.#unsaved++
    void write(secrets, (writes) => writes.put(BALLOT_KEY, this.#own)).then(() => {
      this.#unsaved--
      wake()
    })
  }
}
