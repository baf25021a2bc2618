import { useState, type ReactNode } from 'react'
import * as v from 'valibot'
import type { GameKit } from '../../games/kit/kit.ts'
import { GAMES_OF_TURNS } from '../../games/of-turns.ts'
import { otherSeat, SEATS, type Seat } from '../../match/game.ts'
import type { PartnerLink } from '../link-status/link-status.tsx'
import { useKit } from '../play/game-kit.tsx'
import { GameOptions, type Choices } from '../play/game-options.tsx'
import { Options, validOptions } from '../play/last-choices.ts'
import { findPerson, nameOf, type People } from '../rooms/people.ts'
import { useTurnEntries, type Tables } from '../session/use-session.ts'
import { Choice } from '../ui/choice.tsx'
import { Avatar, Icon } from '../ui/icons.tsx'
import { Modal } from '../ui/modal.tsx'
import { describeOccupancy, useOccupancy } from './ongoing-games.tsx'
import type { NextGame } from './use-pick.ts'
import { words } from './words.ts'

/** The options may be another device's, or come from storage. */
function choicesIn(kit: GameKit, { options, attachment = null, fileOn }: NextGame): Choices {
  const wanted = v.is(Options, options) ? options : {}
  const hasFile = attachment !== null || fileOn !== null
  return hasFile && v.is(kit.game.options, options)
    ? { options: wanted, attachment }
    : { options: validOptions(kit, wanted), attachment: null }
}

interface SeatsProps extends Tables {
  readonly people: People
  readonly pick: NextGame
  readonly link: PartnerLink
}

/** A game's options, and the way to start it: one tap between two people, and seats and then Start among more. */
export function Seats({ people, match, turns, pick, link }: SeatsProps): ReactNode {
  const { game, offers, ownSeat } = pick
  const kit = useKit(game)
  const choices = choicesIn(kit, pick)
  const [busy, setBusy] = useState(false)
  const [chosenRival, setChosenRival] = useState<string>()
  const [confirming, setConfirming] = useState<Seat | null>(null)

  const daysApart = turns !== null && GAMES_OF_TURNS.some(({ id }) => id === game)
  const occupancy = useOccupancy(match)
  const replaced = daysApart ? null : occupancy
  const isPair = people.others.length === 1
  const opposite = !isPair && ownSeat ? offers[otherSeat(ownSeat)]?.device : undefined
  const rival = opposite
    ? people.others.find(({ devices }) => devices.includes(opposite))
    : isPair || daysApart
      ? (people.others.find(({ id }) => id === chosenRival) ?? people.others[0])
      : undefined
  const unfinished = useTurnEntries(turns).find(
    ({ view }) => !view.outcome && view.game.id === game && view.players[otherSeat(view.seat)] === rival?.id,
  )
  const blocked = busy || replaced?.attended === true || (!daysApart && isPair && link.path === 'none')

  function begin(seat: Seat): void {
    setConfirming(null)
    if (!rival) return
    if (daysApart) turns.start({ game, options: choices.options, seat, rival: rival.id })
    else match.takeSeat({ game, ...choices, seat, rival: opposite ?? rival.id })
  }
  const start = (seat: Seat): void => (replaced ? setConfirming(seat) : begin(seat))

  function caption(): string {
    if (replaced?.attended) return words.seats.occupied
    if (daysApart && (isPair || !ownSeat)) return words.seats.daysApart
    if (isPair) return words.seats.pair
    if (!ownSeat) return words.seats.many
    if (!rival) return words.seats.awaiting
    return pick.fileOn ? words.seats.theirFile(rival.name) : words.seats.ready(rival.name)
  }

  const continues = unfinished && rival && (isPair || ownSeat) && (
    <button type="button" className="button primary" onClick={() => turns?.open(unfinished.view.id)}>
      <Icon name="play" />
      {words.seats.continueWith(rival.name)}
    </button>
  )
  return (
    <>
      <p className="muted">{kit.howTo}</p>
      {!continues && (
        <GameOptions
          kit={kit}
          lineup="two-devices"
          choices={choices}
          ownFiles={!link.stranger}
          onChange={(changed) => pick.change({ game, ...changed })}
          onBusy={setBusy}
        />
      )}
      {daysApart && !isPair && !opposite && (
        <Choice
          testId="rival"
          label={words.seats.rival}
          choices={people.others.map(({ id, name }) => ({ value: id, label: name }))}
          value={rival?.id}
          onChange={setChosenRival}
        />
      )}
      <div className="stack seats in-sight">
        {!continues && <h2 className="caption">{caption()}</h2>}
        {!(continues && isPair) && (
          <div className="button-row">
            {SEATS.map((seat) =>
              isPair ? (
                <SeatButton key={seat} seat={seat} disabled={blocked} onClick={() => start(seat)} />
              ) : (
                <SharedSeat key={seat} seat={seat} people={people} pick={pick} disabled={blocked} />
              ),
            )}
          </div>
        )}
        {continues ||
          (!isPair && (
            <button
              type="button"
              className="button primary"
              data-testid="start"
              disabled={blocked || !ownSeat || !rival || pick.fileOn !== null}
              onClick={() => ownSeat && start(ownSeat)}
            >
              <Icon name="play" />
              {words.seats.start}
            </button>
          ))}
      </div>
      {confirming && replaced && !blocked && (
        <Modal title={words.replace.title} onClose={() => setConfirming(null)}>
          <p className="muted">
            {describeOccupancy(replaced, people)} {words.replace.warning}
          </p>
          <button type="button" className="button primary" onClick={() => setConfirming(null)}>
            {words.replace.keep}
          </button>
          <button type="button" className="button danger" onClick={() => begin(confirming)}>
            {words.replace.go}
          </button>
        </Modal>
      )}
    </>
  )
}

interface SharedSeatProps extends Pick<SeatsProps, 'people' | 'pick'> {
  readonly seat: Seat
  readonly disabled: boolean
}

function SharedSeat({ seat, people, pick, disabled }: SharedSeatProps): ReactNode {
  const { offers, ownSeat, toggle } = pick
  const [sitter, opposite] = [offers[seat]?.device, offers[otherSeat(seat)]?.device]
  // Nobody plays against their own other device.
  const facesSelf = !ownSeat && opposite !== undefined && findPerson(opposite, people) === people.own
  return (
    <SeatButton
      seat={seat}
      sitter={sitter ? nameOf(sitter, people) : words.seats.free}
      taken={sitter !== undefined}
      pressed={seat === ownSeat}
      disabled={seat !== ownSeat && (disabled || facesSelf || sitter !== undefined)}
      onClick={() => toggle(seat)}
    />
  )
}

interface SeatButtonProps {
  readonly seat: Seat
  readonly sitter?: string
  readonly taken?: boolean
  readonly pressed?: boolean
  readonly disabled: boolean
  readonly onClick: () => void
}

function SeatButton({ seat, sitter, taken, pressed, disabled, onClick }: SeatButtonProps): ReactNode {
  return (
    <button
      type="button"
      className={`button seat-button seat-${seat}`}
      data-testid={`seat-${seat}`}
      data-taken={taken}
      aria-pressed={pressed}
      disabled={disabled}
      onClick={onClick}
    >
      <Avatar seat={seat} />
      <span>
        {words.seats.seat(seat)} {sitter && <small>{sitter}</small>}
      </span>
    </button>
  )
}
