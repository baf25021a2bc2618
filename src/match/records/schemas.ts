import * as v from 'valibot'
import { bySeat, PAIR, PLAYER_COUNTS, SEATS, type Json, type Seat, type Setup } from '../game.ts'

// What a match keeps in the store. Every record names its match, so one that outlives it counts for nothing.

export const Id = v.pipe(v.string(), v.maxLength(64))
export const Count = v.pipe(v.number(), v.safeInteger(), v.minValue(0))
export const Seed = v.pipe(Count, v.maxValue(0xffffffff))
const Time = v.pipe(v.number(), v.finite())
export const AnyJson = v.custom<Json>((value) => value !== undefined && !(value instanceof Uint8Array))

export const SeatName = v.picklist(SEATS)
export const PairSeatName = v.picklist(PAIR)
const PlayerCount = v.picklist(PLAYER_COUNTS)

function someSeats<T extends v.GenericSchema>(
  schema: T,
): v.ObjectSchema<Record<Seat, v.ExactOptionalSchema<T, undefined>>, undefined> {
  return v.object(bySeat(() => v.exactOptional(schema)))
}

export const HeadingNumber = v.picklist([1, 2, 3, 4])
export const Score = v.pipe(v.number(), v.safeInteger())

/** Results so far, as `[game, winner, count]`. The winner is a player's id, or null for a draw. */
export const Results = v.array(v.tuple([Id, v.nullable(v.pipe(v.string(), v.maxLength(128))), Count]))
export type Results = v.InferOutput<typeof Results>

/** Of a person or a device. */
export const Who = v.pipe(v.string(), v.nonEmpty(), v.maxLength(128))

const Seated = v.object({ person: Who, device: Who })
export type Seated = v.InferOutput<typeof Seated>

export const MAX_STANDINGS = 64

export const MatchRecord = v.object({
  id: Id,
  game: Id,
  options: AnyJson,
  seed: Seed,
  round: Count,
  lineup: v.picklist(['alone', 'bot', 'shared-device', 'two-devices', 'party']),
  /** How many seats. Absent where the lineup says so. */
  players: v.exactOptional(PlayerCount),
  /** Between this match's two players. */
  results: Results,
  /** Between other pairs of the room's people, by `pairOf`. */
  otherResults: v.exactOptional(v.record(v.string(), Results)),
  /** The room's table before this match, as `[person, played, won, points]`. Release 1 has only `results`. */
  table: v.exactOptional(v.pipe(v.array(v.tuple([Who, Count, Count, Count])), v.maxLength(MAX_STANDINGS))),
  /** The people, as the match began. Absent when one device plays every seat, and from release 1. */
  seats: v.exactOptional(someSeats(Seated)),
  /** Its key in the store of attachments. */
  attachment: v.nullable(v.pipe(v.string(), v.maxLength(128))),
})
export type MatchRecord = v.InferOutput<typeof MatchRecord>

/** The device that has taken a seat over. */
export const Holder = v.object({ match: Id, device: Who })

/** A seat taken for the next match. Of two choices, the one with the higher serial number is played. */
export const Offer = v.object({
  device: Who,
  choice: v.nullable(
    v.object({
      game: Id,
      options: AnyJson,
      players: v.exactOptional(PlayerCount),
      hasFile: v.boolean(),
      serial: Count,
    }),
  ),
})
export type Offer = v.InferOutput<typeof Offer>

export function setupOf({ options, seed, round, lineup, players }: MatchRecord): Setup<Json> {
  return { options, seed, round, players: players ?? (lineup === 'alone' ? 1 : 2) }
}

/**
 * `[match, tick, inputs taken from A, from B, rest of the state]`, and then those from C and D if there are any.
 * A tuple, as it is sent at every tick.
 */
export const Frame = v.tuple([Id, Count, Count, Count, AnyJson, v.optional(Count, 0), v.optional(Count, 0)])

const Places = someSeats(PlayerCount)

export const Ending = v.object({
  winner: v.nullable(SeatName),
  reason: Id,
  places: v.exactOptional(Places),
})
export const Result = v.object({ match: Id, ...Ending.entries })

/** A stretch of play from one countdown to the next pause. Times are on the host's clock. */
export const Run = v.object({
  match: Id,
  id: Id,
  startsAt: Time,
  /** Tick number `tick` fell due at `at`, and the next ones follow every `tickMs`. */
  tick: Count,
  at: Time,
  tickMs: v.pipe(Time, v.minValue(1)),
})
export type Run = v.InferOutput<typeof Run>

export const MAX_QUEUED_INPUTS = 256

/** `[serial number, the tick it is meant for, input]` */
const QueuedInput = v.tuple([Count, Count, AnyJson])
export type QueuedInput = v.InferOutput<typeof QueuedInput>

export const Queue = v.pipe(v.array(QueuedInput), v.maxLength(MAX_QUEUED_INPUTS))

/** `[match, run, tick through which the inputs of that run are complete, queue]` */
export const Inputs = v.tuple([Id, Id, Count, Queue])

export const MAX_PLAYED_INPUTS = 16_000
/** Over two hours of the fastest game. A replay is rebuilt in one go, so a peer must not choose its length. */
export const MAX_RECORDED_TICKS = 100_000

/** `[the tick that applied it, seat, input]` */
const PlayedInput = v.tuple([Count, SeatName, AnyJson])
export type PlayedInput = v.InferOutput<typeof PlayedInput>
const PlayedInputs = v.pipe(v.array(PlayedInput), v.maxLength(MAX_PLAYED_INPUTS))

/** `[match, number of full chunks, the inputs after those]` */
export const LogTail = v.tuple([Id, Count, PlayedInputs])
export const LogChunk = v.tuple([Id, PlayedInputs])

/** All that it takes to play a finished match again. */
export const Recording = v.object({
  options: AnyJson,
  seed: Seed,
  round: Count,
  players: PlayerCount,
  ticks: v.pipe(Count, v.maxValue(MAX_RECORDED_TICKS)),
  inputs: PlayedInputs,
})
export type Recording = v.InferOutput<typeof Recording>

export const Status = v.object({
  match: Id,
  shown: v.boolean(),
  /** A run that this device fell out of, so that the host starts another. */
  dropped: v.nullable(Id),
  rematch: v.boolean(),
  /** How often this seat has asked for a rematch, and the last of the rival's requests that it refused. */
  asked: v.optional(Count, 0),
  refused: v.optional(v.nullable(Count), null),
  left: v.boolean(),
  forfeited: v.boolean(),
  abandoned: v.optional(v.boolean(), false),
  /** It has left a party that cannot go on without it. */
  wasNeeded: v.exactOptional(v.boolean()),
  /** In a party, the number of terms begun when this seat gave up on the latest. */
  gaveUpAt: v.exactOptional(v.nullable(Count)),
})
export type Status = v.InferOutput<typeof Status>

export const Pause = v.object({ match: Id, by: SeatName })
