import { useEffect, useEffectEvent, useState, useSyncExternalStore } from 'react'
import { GAMES } from '../../games/index.ts'
import { SEATS, type BySeat, type PlayerCount, type Seat } from '../../match/game.ts'
import type { Offer } from '../../match/records/schemas.ts'
import type { GameChoice, MatchControls } from '../../match/view.ts'
import { lastChoices } from '../play/last-choices.ts'

export const DEFAULT_GAME = 'maze'

/** The next game as the lobby shows it, and who has sat down for it. */
export interface NextGame extends Omit<GameChoice, 'players'> {
  /** Undefined for as many as sit down. */
  readonly players: PlayerCount | undefined
  readonly offers: BySeat<Offer | null>
  readonly ownSeat: Seat | undefined
  /** Another device that has chosen a file of its own, and so must be the one to start. */
  readonly fileOn: string | null
  readonly change: (choice: GameChoice) => void
  /** Takes the seat, or gives it up. */
  readonly toggle: (seat: Seat) => void
  /** Gives up the seat, and goes on showing this game. */
  readonly makeWay: () => void
}

/** Spelt out, since a device in another seat remembers other choices and must show the same. */
export function asLastChosen(game: string): GameChoice {
  return { game, options: lastChoices.of(game).options }
}

/** The one whose choice holds. */
export function latestOffer(offers: BySeat<Offer | null>): Offer | undefined {
  const taken = SEATS.flatMap((seat) => offers[seat] ?? [])
  return taken.sort((a, b) => (b.choice?.serial ?? 0) - (a.choice?.serial ?? 0))[0]
}

/** Those who are seated share one choice, the latest. It also shows to anyone who has made none of their own. */
export function usePick(match: MatchControls, deviceId: string): NextGame {
  const { seating } = match
  const offers = useSyncExternalStore(seating.subscribe, seating.offers)
  const [lastPlayed] = useState(() => asLastChosen(match.view()?.board.game.id ?? DEFAULT_GAME))
  const [own, setOwn] = useState<GameChoice | null>(null)
  useEffect(() => seating.stand, [seating])

  const ownSeat = SEATS.find((seat) => offers[seat]?.device === deviceId)
  const latest = latestOffer(offers)
  const isOffered = latest?.device !== deviceId && GAMES.some(({ id }) => id === latest?.choice?.game)
  const theirs = isOffered && (ownSeat || !own) ? latest?.choice : null
  const shown: GameChoice = theirs ?? own ?? lastPlayed

  // When the one who chose stands up, those who went along would each show a choice of their own.
  const mustChoose = ownSeat !== undefined && latest?.device === deviceId && !latest.choice
  const choose = useEffectEvent(() => ownSeat && seating.sit(ownSeat, shown))
  useEffect(() => {
    if (mustChoose) choose()
  }, [mustChoose])

  return {
    game: shown.game,
    options: shown.options,
    attachment: shown.attachment ?? null,
    players: shown.players,
    offers,
    ownSeat,
    fileOn: theirs?.hasFile && latest ? latest.device : null,
    change(choice) {
      setOwn(choice)
      if (ownSeat) seating.sit(ownSeat, choice)
    },
    toggle(seat) {
      if (seat === ownSeat) seating.stand()
      else seating.sit(seat, theirs ? null : shown)
    },
    makeWay() {
      if (theirs) setOwn(null)
      seating.stand()
    },
  }
}
