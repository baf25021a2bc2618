import * as v from 'valibot'
import type { Company } from '../match/company.ts'
import { defineGame } from '../match/define-game.ts'
import {
  forSeats,
  placesBy,
  SEATS,
  seatsOf,
  winnerOf,
  type Heading,
  type Playable,
  type Seat,
  type SomeSeats,
} from '../match/game.ts'
import { openMatch } from '../match/open-match.ts'
import { MatchStore, STORE_NAME, type Board } from '../match/records/match-store.ts'
import type { BoardView, MatchControls, MatchView, SessionView } from '../match/view.ts'
import type { KeyValues } from '../store/types.ts'
import { SimulatedDevices, type SimulatedDevice } from './simulated-devices.ts'

/** `[tick, heading]` for every input that each seat in play has had applied. */
type Diary = { readonly tick: number; readonly ticks: number } & SomeSeats<
  readonly (readonly [number, number])[]
>

const Entries = v.array(v.tuple([v.number(), v.number()]))
const seatsIn = (diary: Diary): Seat[] => SEATS.filter((seat) => diary[seat])

/** A game that only writes down what it is given. Whoever steered most after `ticks` ticks wins. */
export const diaryGame = defineGame<Diary, Heading, { ticks: number }>({
  id: 'diary',
  players: { min: 1, max: 4 },
  options: v.object({ ticks: v.number() }),
  input: v.picklist([1, 2, 3, 4]),
  setup: ({ options, players }) => ({
    tick: 0,
    ticks: options.ticks,
    ...forSeats(seatsOf(Math.max(2, players)), () => []),
  }),
  step: (state, inputs) => {
    const tick = state.tick + 1
    const noted = (seat: Seat): (readonly [number, number])[] => [
      ...(state[seat] ?? []),
      ...inputs[seat].map((heading) => [tick, heading] as const),
    ]
    return { ...state, tick, ...forSeats(seatsIn(state), noted) }
  },
  tickMs: () => 100,
  heading: (input) => input,
  scores: (state) => forSeats(seatsIn(state), (seat) => state[seat]?.length ?? 0),
  outcome: (state) => {
    if (state.tick < state.ticks) return null
    const places = placesBy(seatsIn(state), (a, b) => (state[b]?.length ?? 0) - (state[a]?.length ?? 0))
    return { winner: winnerOf(places), reason: 'time' }
  },
  encode: (state) => ({
    grid: String(state.tick),
    rest: [state.ticks, ...seatsIn(state).map((seat) => state[seat] ?? [])],
  }),
  decode: ({ grid, rest }) => {
    const [ticks, ...lists] = v.parse(v.tupleWithRest([v.number(), Entries, Entries], Entries), rest)
    return {
      tick: Number(grid),
      ticks,
      ...forSeats(seatsOf(lists.length), (seat) => lists[SEATS.indexOf(seat)] ?? []),
    }
  },
})

/** The board and the session in one object, which is shorter to assert on. */
type FlatView = BoardView & SessionView

function flatViewOf(controls: MatchControls): () => FlatView | null {
  let last: { readonly view: MatchView | null; readonly flat: FlatView | null } = { view: null, flat: null }
  return () => {
    const view = controls.view()
    // A second spread is slow enough to show in the benchmarks.
    if (view !== last.view) last = { view, flat: view && Object.assign({}, view.board, view.session) }
    return last.flat
  }
}

/** People who never change, the first of whom is this device's. Each is a list of devices, and has the first's id. */
export function companyOf(...people: readonly (readonly [string, ...string[]])[]): Company {
  const players = people.map((devices) => ({ id: devices[0], devices }))
  return { person: players[0]?.id ?? '', people: () => players, subscribe: () => () => {} }
}

export interface Player extends SimulatedDevice {
  readonly controls: MatchControls
  readonly store: KeyValues
  /** Every view that it has shown. */
  readonly shown: FlatView[]
  /** The board in the shared store at each of those moments. */
  readonly published: Board[]
  readonly view: () => FlatView | null
}

/** Devices with a match on screen, on a simulated network. */
export class Players extends SimulatedDevices {
  readonly #games: readonly Playable[]

  constructor(games: readonly Playable[] = [{ game: diaryGame }]) {
    super()
    this.#games = games
  }

  async sit(
    name: string,
    partner: string | Company | null,
    options?: Parameters<SimulatedDevices['open']>[1],
  ): Promise<Player> {
    const device = await this.open(name, { bare: true, ...options })
    const controls = await openMatch({
      group: device.group,
      company: typeof partner === 'string' ? companyOf([device.id], [`device-${partner}`]) : partner,
      loadGame: (id) => {
        const game = this.#games.find((known) => known.game.id === id)
        return game ? Promise.resolve(game) : Promise.reject(new Error(`There is no game called ${id}`))
      },
    })
    const store = await device.group.openStore(STORE_NAME)
    const flat = flatViewOf(controls)
    const shown: FlatView[] = []
    const published: Board[] = []
    controls.subscribe(() => {
      const view = flat()
      const board = view && new MatchStore(store, view.id).board()
      if (view) shown.push(view)
      if (board) published.push(board)
    })
    controls.setShown(true)
    return { ...device, controls, shown, published, view: flat, store }
  }
}
