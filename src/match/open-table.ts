// The engine as programs see it: one game, and every device a player of its own.
import { randomId } from '../base/keys.ts'
import { Listeners } from '../base/listeners.ts'
import { internalOf, type InternalGroup } from '../group/internal.ts'
import type { Group } from '../group/types.ts'
import { MatchError } from './errors.ts'
import {
  SEATS,
  seatsOf,
  type Game,
  type Json,
  type Playable,
  type PlayerCount,
  type Seat,
  type SomeSeats,
} from './game.ts'
import { openMatch } from './open-match.ts'
import { STORE_NAME, write } from './records/match-store.ts'
import { mapSeats, peopleIn } from './records/seats.ts'
import { rebuild, type Replay } from './replay.ts'
import { unlessSame } from './unchanged.ts'
import { checkStorable, validate } from './validate.ts'
import {
  isSeated,
  isShared,
  type BoardView,
  type MatchControls,
  type MatchView,
  type SessionView,
  type Standing,
} from './view.ts'
import { followVisibility } from './visibility.ts'

const TABLE_METHODS = [
  'view',
  'subscribe',
  'sit',
  'stand',
  'start',
  'send',
  'pause',
  'resume',
  'rematch',
  'leave',
  'finishAgainstBot',
  'replay',
  'close',
] as const

const SESSION_FIELDS = [
  'players',
  'bots',
  'left',
  'countdown',
  'pauseCause',
  'awaited',
  'rematch',
  'rematchAwaits',
  'canFinishAgainstBot',
] as const

const BOARD_FIELDS = [
  'id',
  'seats',
  'seat',
  'tick',
  'scores',
  'shownTick',
  'state',
  'previous',
  'arrivedAt',
  'pending',
  'outcome',
] as const

export type Board<State = unknown, Input extends Json = Json, Options extends Json = Json> = Pick<
  BoardView<State, Input>,
  (typeof BOARD_FIELDS)[number]
> & {
  readonly phase: Exclude<BoardView['phase'], 'replay'>
  readonly options: Options
}

export type Session = Pick<SessionView, (typeof SESSION_FIELDS)[number]>

/** Each part stays the same object until something in it changes. */
export type TableView<State = unknown, Input extends Json = Json, Options extends Json = Json> = {
  /** The devices that have sat down for the next match. */
  readonly seated: SomeSeats<string>
  /** Of all matches between the group's devices. */
  readonly standings: readonly Standing[]
  /** Why the stored match cannot be shown, or why the table has closed by itself. */
  readonly fault: (Error & { readonly code: string }) | null
} & (
  | { readonly board: Board<State, Input, Options>; readonly session: Session }
  | { readonly board: null; readonly session: null }
)

export interface Table<State = unknown, Input extends Json = Json, Options extends Json = Json> {
  /** The same object until something in it changes. */
  readonly view: () => TableView<State, Input, Options>
  /** Returns a function that stops the calls. */
  readonly subscribe: (listener: () => void) => () => void

  /** Takes that seat for the next match, and returns false if it is taken. Of two who take one at once, one loses it. With
   * no seat named it takes the first free one, and the next if it loses that. */
  readonly sit: (seat?: Seat) => boolean
  readonly stand: () => void
  /**
   * Starts a match between those who have sat down, in place of any other, with bots in the empty seats. `players` is
   * how many seats it has, by default as few as will do. Returns false if too few have sat down.
   */
  readonly start: (setup?: { readonly options?: Partial<Options>; readonly players?: PlayerCount }) => boolean

  /** Enters an input for this device's seat. It is dropped while the match is paused or over. */
  readonly send: (input: Input) => void
  readonly pause: () => void
  readonly resume: () => void
  /** Once a match is over, asks for another with the same seats and options. */
  readonly rematch: () => void
  /** Puts the board away. A player gives up a match that is still going on. */
  readonly leave: () => void
  /** While the session allows it, leaves the others and plays on against bots. */
  readonly finishAgainstBot: () => void
  /** Of the finished match on the board, if its recording is whole. */
  readonly replay: () => Replay<State> | null
  /** Gives up nothing: the match goes on when a table is opened again. */
  readonly close: () => Promise<void>
}

/** A group has one table, and the latest to be opened takes the place of any other. */
const latestOf = new WeakMap<InternalGroup, Promise<OpenTable>>()

/** Runs a game in a group, and resolves once a stored match can be shown. */
export async function openTable<State, Input extends Json, Options extends Json>(
  group: Group,
  playable: Playable<State, Input, Options>,
): Promise<Table<State, Input, Options>> {
  const internal = internalOf(group)
  if (!internal) throw new MatchError('BAD_OPTION', 'openTable needs a group from openGroup')
  if (typeof playable?.game?.decode !== 'function')
    throw new MatchError('BAD_GAME', 'openTable needs { game }, with a game from defineGame')
  const giveWay = latestOf.get(internal)?.then((table) => table.giveWay())
  const opening = Promise.allSettled([giveWay]).then(() =>
    OpenTable.open(internal, playable as unknown as Playable),
  )
  latestOf.set(internal, opening)
  // Named one by one, so that nothing else becomes a promise by accident.
  const table: Table = pick(await opening, TABLE_METHODS)
  return table as unknown as Table<State, Input, Options>
}

class OpenTable implements Table {
  readonly #group: InternalGroup
  readonly #playable: Playable
  readonly #controls: MatchControls
  readonly #listeners = new Listeners()
  readonly #subscriptions: (() => void)[] = []
  #view: TableView = { board: null, session: null, seated: {}, standings: [], fault: null }
  /** A match that this device has stopped watching. */
  #putAway: string | undefined
  /** The seat taken by a `sit` that named none. */
  #anySeat: Seat | undefined
  #shownBoard: BoardView | undefined
  #closing: Promise<void> | null = null

  static async open(group: InternalGroup, playable: Playable): Promise<OpenTable> {
    const { replica } = await group.openShared(STORE_NAME)
    // Two tabs in one seat would both play it. They share the store, so the later one's key wins.
    const [key, tab] = [`tab/${group.deviceId}`, randomId()]
    void write(replica, (writes) => writes.put(key, tab))
    const controls = await openMatch({
      group,
      company: { person: group.deviceId, people: () => [], subscribe: () => () => {} },
      loadGame: async (id) => {
        if (id !== playable.game.id) throw new Error(`this table plays ${playable.game.id}`)
        return playable
      },
    })
    const table = new OpenTable(group, playable, controls)
    const checkTab = (): void => void (replica.get(key) !== tab && table.giveWay())
    table.#subscriptions.push(replica.subscribe(checkTab))
    checkTab()
    return table
  }

  private constructor(group: InternalGroup, playable: Playable, controls: MatchControls) {
    this.#group = group
    this.#playable = playable
    this.#controls = controls
    this.#subscriptions.push(
      controls.subscribe(this.#update),
      controls.seating.subscribe(this.#update),
      group.subscribe(() => group.closed && void this.close()),
      followVisibility(controls.setShown),
    )
    this.#update()
  }

  readonly view = (): TableView => this.#view
  readonly subscribe = this.#listeners.add

  readonly sit: Table['sit'] = (wanted) => {
    const seats = seatsOf(this.#playable.game.players.max)
    if (wanted !== undefined && !seats.includes(wanted))
      throw new MatchError('BAD_OPTION', `This game has the seats ${seats.join(', ')}`)
    const { seated } = this.#view
    const own = seats.find((seat) => seated[seat] === this.#group.deviceId)
    const seat = wanted ?? own ?? seats.find((each) => !seated[each])
    const { seating } = this.#open()
    if (!seat || (seated[seat] && seat !== own)) return false
    this.#anySeat = undefined
    seating.sit(seat, null)
    if (!wanted) this.#anySeat = seat
    return true
  }

  readonly start: Table['start'] = ({ options: given, players: wanted } = {}) => {
    const controls = this.#open()
    const { game } = this.#playable
    const { min, max } = game.players
    const { seated } = this.#view
    const players = wanted ?? (Math.max(min, SEATS.findLastIndex((seat) => seated[seat]) + 1) as PlayerCount)
    if (!Number.isInteger(players) || players < min || players > max)
      throw new MatchError('BAD_OPTION', `This game is for ${min} to ${max} players, not ${players}`)
    const options = given === undefined ? defaultOptionsOf(game) : (given as Json)
    checkStorable(game.options, options, 'BAD_OPTION')
    const people = peopleIn(seated).filter((seat) => seatsOf(players).includes(seat))
    if (people.length === 0 || (people.length < players && !this.#playable.createBot)) return false
    const choice = { game: game.id, options, players }
    // The secrets stay on one device, so only that one can start a match against the bot.
    if (!game.viewFor || people.length === 2) controls.startSeated(choice)
    else if (!people.some((seat) => seated[seat] === this.#group.deviceId)) return false
    else controls.startHere({ ...choice, lineup: players === 1 ? 'alone' : 'bot' })
    return true
  }

  readonly send: Table['send'] = (input) => {
    checkStorable(this.#playable.game.input, input, 'BAD_INPUT')
    const [controls, seat] = [this.#open(), this.#view.board?.seat]
    if (seat) controls.send(seat, input)
  }

  readonly stand = (): void => this.#open().seating.stand()
  readonly pause = (): void => this.#open().pause()
  readonly resume = (): void => this.#open().resume()
  readonly rematch = (): void => {
    const controls = this.#open()
    if (this.#view.board?.outcome) controls.rematch()
  }
  readonly finishAgainstBot = (): void => this.#open().finishAgainstBot()

  readonly leave = (): void => {
    const { board } = this.#view
    const controls = this.#open()
    if (board?.seat) controls.leave()
    else if (board) this.#putAway = board.id
    this.#update()
  }

  readonly replay = (): Replay | null => {
    const recording = this.#view.board && this.#controls.view()?.session.recording
    return recording ? rebuild(this.#playable.game, recording) : null
  }

  readonly close = (): Promise<void> => {
    for (const unsubscribe of this.#subscriptions.splice(0)) unsubscribe()
    return (this.#closing ??= this.#controls.close())
  }

  giveWay(): Promise<void> {
    if (this.#closing) return this.#closing
    const closing = this.close()
    const fault = new MatchError(
      'OPENED_ELSEWHERE',
      'The table has been opened again, perhaps in another tab',
    )
    this.#view = { ...this.#view, board: null, session: null, fault }
    this.#listeners.emit()
    return closing
  }

  #open(): MatchControls {
    if (this.#closing) throw new MatchError('CLOSED', 'The table is closed')
    return this.#controls
  }

  readonly #update = (): void => {
    const [controls, before] = [this.#controls, this.#view]
    const match = controls.view()
    const isPutAway = match?.board.seat ? !isSeated(match) : match?.board.id === this.#putAway
    const room = {
      seated: unlessSame(
        before.seated,
        mapSeats(controls.seating.offers(), (offer) => offer?.device),
      ),
      standings: controls.standings(),
      fault: controls.fault(),
    }
    const after: TableView =
      match && !isPutAway
        ? { ...room, board: this.#boardOf(match.board), session: this.#sessionOf(match) }
        : { ...room, board: null, session: null }
    if ((Object.keys(after) as (keyof TableView)[]).every((part) => after[part] === before[part])) return
    this.#view = after
    this.#keepSitting()
    this.#listeners.emit()
  }

  #keepSitting(): void {
    const sitter = this.#anySeat && this.#view.seated[this.#anySeat]
    if (sitter === this.#group.deviceId) return
    this.#anySeat = undefined
    if (sitter) this.sit()
  }

  #boardOf(whole: BoardView): Board {
    const known = whole === this.#shownBoard && this.#view.board
    this.#shownBoard = whole
    return known || (pick(whole, [...BOARD_FIELDS, 'phase', 'options']) as Board)
  }

  #sessionOf({ board, session }: MatchView): Session {
    const players = isShared(board.lineup) ? session.players : { [board.seat ?? 'A']: this.#group.deviceId }
    const [before, after] = [this.#view.session, { ...pick(session, SESSION_FIELDS), players }]
    return before ? unlessSame(before, after) : after
  }
}

function pick<T, Key extends keyof T>(from: T, keys: readonly Key[]): Pick<T, Key> {
  return Object.fromEntries(keys.map((key) => [key, from[key]])) as Pick<T, Key>
}

/** A schema may have a default for the whole, or for each field. */
function defaultOptionsOf({ options: schema }: Game): Json {
  const whole = validate(schema, undefined)
  return whole.issues ? {} : (whole.value ?? null)
}
