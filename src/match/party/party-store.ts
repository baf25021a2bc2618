import * as v from 'valibot'
import { bySeat, forSeats, SEATS, type Outcome, type Seat, type SomeSeats } from '../game.ts'
import {
  MatchStore,
  putGridAndScores,
  read,
  resultRecord,
  write,
  type Board,
  type DatedKeys,
  type Writes,
} from '../records/match-store.ts'
import { AnyJson, Count, Id, Queue, Score, SeatName, type QueuedInput } from '../records/schemas.ts'
import { mapSeats } from '../records/seats.ts'
import { ABANDONED } from '../view.ts'

/** Each reload of a host takes one. Readers count down from the latest, so a peer must not choose that freely. */
export const MAX_TERM = 10_000
const Term = v.pipe(Count, v.maxValue(MAX_TERM))
const Seats = v.pipe(v.array(SeatName), v.maxLength(SEATS.length))

/** What a seat has promised. It is on the seat's own disk before anyone else sees it. */
export const Ballot = v.object({
  match: Id,
  /** The latest in which it has voted, and for whom. It confirms no earlier one. */
  vote: v.nullable(v.object({ term: Term, seat: SeatName })),
  /** Whether its disk has that term's last board. */
  hasResult: v.boolean(),
})
export type Ballot = v.InferOutput<typeof Ballot>

const RosterRecord = v.object({ match: Id, people: Seats, resting: Seats, awaited: Seats })

/** The seats that people play, as the host has it. Play stands still while it waits for any of them. */
export interface Roster {
  readonly people: readonly Seat[]
  /** Those of them who are done and have been away since. They confirm no tick. */
  readonly resting: readonly Seat[]
  readonly awaited: readonly Seat[]
}

/** `[host, tick, inputs taken from each seat, scores, grid, rest of the state]` */
const Frame = v.tuple([SeatName, Count, v.array(Count), v.array(v.fallback(Score, 0)), v.string(), AnyJson])

const Decided = v.object({ match: Id, term: Term })

/**
 * The keys of a party, with the host's as of one term. Every key that the engine reads ends in the match's id, and the
 * host's also in the term: a device that was cut off, with a fast clock, would otherwise overwrite them by its stamps.
 * `array` and the scores are only copies, for programs that read them.
 */
export class PartyStore extends MatchStore {
  /** The seats that people had as the match began. */
  readonly people: readonly Seat[]
  readonly term: number
  readonly #writer: Seat

  constructor(keys: DatedKeys, match: string, people: readonly Seat[], term = 0, writer: Seat = 'A') {
    super(keys, match, { seats: `/${match}`, host: `/${match}/${term}` })
    this.people = people
    this.term = term
    this.#writer = writer
  }

  /** `writer` is this device's seat, if it may publish. */
  inTerm(term: number, writer?: Seat): PartyStore {
    return new PartyStore(this.keys, this.match, this.people, term, writer)
  }

  /** The latest term, up to that one, that has a board. */
  latestTerm(upTo: number): number | null {
    for (let term = upTo; term >= 0; term--)
      if (this.keys.get(`frame/${this.match}/${term}`) !== undefined) return term
    return null
  }

  override board(): (Board & { readonly host: Seat }) | null {
    const frame = read(this.keys, this.hostKey('frame'), Frame)
    if (!frame) return null
    const [host, tick, taken, scores, grid, rest] = frame
    const of = (list: readonly number[], seat: Seat): number => list[SEATS.indexOf(seat)] ?? 0
    return {
      host,
      tick,
      taken: bySeat((seat) => of(taken, seat)),
      scores: forSeats(SEATS.slice(0, scores.length), (seat) => of(scores, seat)),
      grid,
      rest,
    }
  }

  /** Begins this term with an earlier one's board and log. */
  goOnFrom(earlier: PartyStore, board: Board): void {
    const played = earlier.log.read()
    void write(this.keys, (writes) => {
      if (played) this.log.begin(writes)
      if (played) this.log.append(writes, played)
      this.putBoard(writes, board)
    })
  }

  /** A board that ends the match is no result until `decide` says so. */
  override outcome(): Outcome | null {
    const statuses = this.people.map((seat) => this.status(seat))
    const isGivenUp = statuses.every(({ left }) => left) || statuses.some(({ wasNeeded }) => wasNeeded)
    return this.result() ?? (isGivenUp ? { winner: null, reason: ABANDONED } : null)
  }

  /** For a last board of this term that a majority has stored. Any seat may say so, and all say the same. */
  decide(outcome: Outcome): void {
    this.setRecord(this.seatKey('result'), { ...resultRecord(this.match, outcome), term: this.term })
  }

  decidedTerm(): number | null {
    return this.record(this.seatKey('result'), Decided)?.term ?? null
  }

  ballots(): SomeSeats<Ballot> {
    return mapSeats(
      forSeats(this.people, (seat) => seat),
      (seat) => this.record(this.seatKey(`${seat}_Ballot`), Ballot),
    )
  }

  setBallot(seat: Seat, ballot: Ballot): void {
    this.setRecord(this.seatKey(`${seat}_Ballot`), ballot)
  }

  roster(): Roster | null {
    return this.record(this.hostKey('roster'), RosterRecord)
  }

  setRoster({ people, resting, awaited }: Roster): void {
    this.setRecord(this.hostKey('roster'), { people, resting, awaited })
  }

  /** Apart from the seat's own inputs, which its player may be writing at the same moment. */
  botQueue(seat: Seat): readonly QueuedInput[] {
    return read(this.keys, this.hostKey(`${seat}_Bot`), Queue) ?? []
  }

  setBotQueue(seat: Seat, queue: readonly QueuedInput[]): void {
    void write(this.keys, (writes) => writes.put(this.hostKey(`${seat}_Bot`), queue))
  }

  /** Nobody is left to end the pause of one who has gone. */
  override pausedBy(): Seat | null {
    const by = super.pausedBy()
    return by && !this.status(by).left ? by : null
  }

  /** There is no restart, and so nothing to refuse. */
  override askRematch(seat: Seat): void {
    if (this.result()) super.askRematch(seat)
  }

  override declineRematch(seat: Seat): void {
    this.updateStatus(seat, { rematch: false })
  }

  protected override putBoard(writes: Writes, board: Board): void {
    const { tick, taken, scores, grid, rest } = board
    const scored = SEATS.slice(0, SEATS.findLastIndex((seat) => seat in scores) + 1)
    writes.put(this.hostKey('frame'), [
      this.#writer,
      tick,
      SEATS.map((seat) => taken[seat]),
      scored.map((seat) => scores[seat] ?? 0),
      grid,
      rest,
    ])
    putGridAndScores(writes, board, this.term === 0 ? '' : `/${this.term}`)
  }
}
