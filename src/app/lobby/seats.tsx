import { useEffect, useEffectEvent, useState, type MouseEvent, type ReactNode } from 'react'
import * as v from 'valibot'
import type { GameKit } from '../../games/kit/kit.ts'
import { GAMES_OF_TURNS } from '../../games/of-turns.ts'
import { inPair, otherSeat, PAIR, type PlayerCount, type Seat } from '../../match/game.ts'
import { isValid } from '../../match/validate.ts'
import type { PartnerLink } from '../link-status/link-status.tsx'
import { useKit } from '../play/game-kit.tsx'
import { GameOptions, type Choices } from '../play/game-options.tsx'
import { Options, validOptions } from '../play/last-choices.ts'
import { listOfNames, nameOf, type People } from '../rooms/people.ts'
import { useTurnEntries, type Tables } from '../session/use-session.ts'
import { Choice } from '../ui/choice.tsx'
import { Avatar, Icon } from '../ui/icons.tsx'
import { Modal } from '../ui/modal.tsx'
import { words as uiWords } from '../ui/words.ts'
import { describeOccupancy, useOccupancy } from './ongoing-games.tsx'
import { planSeats, type SeatPlan } from './seat-plan.ts'
import type { NextGame } from './use-pick.ts'
import { words } from './words.ts'

/** The options may be another device's, or come from storage. */
function choicesIn(kit: GameKit, { options, attachment = null, fileOn }: NextGame): Choices {
  const wanted = v.is(Options, options) ? options : {}
  const hasFile = attachment !== null || fileOn !== null
  return hasFile && isValid(kit.game.options, options)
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
  const { game } = pick
  const kit = useKit(game)
  const choices = choicesIn(kit, pick)
  const [busy, setBusy] = useState(false)
  const [chosenRival, setChosenRival] = useState<string>()
  const [confirming, setConfirming] = useState<Seat | null>(null)

  const daysApart = turns !== null && GAMES_OF_TURNS.some(({ id }) => id === game)
  const occupancy = useOccupancy(match)
  const replaced = daysApart ? null : occupancy
  const isPair = people.players.length === 1
  const plan = planSeats(kit, pick, people)
  const { ownSeat } = plan
  const opposite = !isPair && ownSeat ? plan.sitters[otherSeat(ownSeat)] : undefined
  const rival = opposite ?? people.players.find(({ id }) => id === chosenRival) ?? people.players[0]
  const unfinished = useTurnEntries(turns).find(
    ({ view: { board, session } }) =>
      !board.outcome &&
      board.game.id === game &&
      Object.values(session.players).some((id) => id === rival?.id),
  )
  const blocked = busy || replaced?.attended === true || (!daysApart && isPair && link.path === 'none')
  const isReady = ownSeat !== undefined && (daysApart ? rival !== undefined : plan.isComplete)

  // A seat that this game lacks could be neither seen nor given up, and would keep its holder from watching.
  const hasLostSeat = pick.ownSeat !== undefined && !ownSeat
  const makeWay = useEffectEvent(pick.makeWay)
  useEffect(() => {
    if (hasLostSeat) makeWay()
  }, [hasLostSeat])

  function begin(taken: Seat): void {
    setConfirming(null)
    if (!daysApart && !isPair) return match.startSeated({ game, ...choices, players: plan.players })
    if (!rival) return
    const sides = { seat: inPair(taken), rival: rival.id }
    if (daysApart) turns.start({ game, options: choices.options, ...sides })
    else match.takeSeat({ game, ...choices, ...sides })
  }
  const start = (seat: Seat): void => (replaced ? setConfirming(seat) : begin(seat))

  function caption(): string {
    if (replaced?.attended) return words.seats.occupied
    if (daysApart && (isPair || !ownSeat)) return words.seats.daysApart
    if (isPair) return words.seats.pair
    if (!ownSeat) return plan.allowsParty ? words.seats.party : words.seats.many
    if (!isReady) return plan.allowsParty ? words.seats.awaitingParty : words.seats.awaiting
    if (pick.fileOn) return words.seats.theirFile(nameOf(pick.fileOn, people))
    const rivals = plan.seats.filter((seat) => seat !== ownSeat).flatMap((seat) => plan.sitters[seat] ?? [])
    return words.seats.ready(listOfNames(daysApart && rival ? [rival] : rivals) || words.seats.theComputer)
  }

  const continues = unfinished && rival && (isPair || ownSeat) && (
    <button type="button" className="button primary" onClick={() => turns?.open(unfinished.view.board.id)}>
      <Icon name="play" />
      {words.seats.continueWith(rival.name)}
    </button>
  )
  const change = (changed: Choices, players: PlayerCount | undefined): void =>
    pick.change({ game, ...changed, ...(players && { players }) })
  return (
    <>
      <p className="muted">{kit.howTo}</p>
      {!isPair && plan.allowsParty && (
        <Choice<PlayerCount | 'seated'>
          testId="players"
          label={words.seats.players}
          choices={[
            { value: 'seated', label: words.seats.whoeverSits },
            ...plan.counts.map((value) => ({ value, label: String(value) })),
          ]}
          value={pick.players ? plan.players : 'seated'}
          onChange={(value) => change(choices, value === 'seated' ? undefined : value)}
        />
      )}
      {!continues && (
        <GameOptions
          kit={kit}
          lineup={!isPair && (plan.players > 2 || plan.bots.length > 0) ? 'party' : 'two-devices'}
          choices={choices}
          ownFiles={!link.stranger}
          onChange={(changed) => change(changed, pick.players)}
          onBusy={setBusy}
        />
      )}
      {daysApart && people.players.length > 1 && !opposite && (
        <Choice
          testId="rival"
          label={words.seats.rival}
          choices={people.players.map(({ id, name }) => ({ value: id, label: name }))}
          value={rival?.id}
          onChange={setChosenRival}
        />
      )}
      <div className="stack seats in-sight">
        {!continues && <h2 className="caption">{caption()}</h2>}
        {isPair && !continues && (
          <div className="button-row">
            {PAIR.map((seat) => (
              <SeatButton key={seat} seat={seat} disabled={blocked} onClick={() => start(seat)} />
            ))}
          </div>
        )}
        {!isPair && (
          <div className="shared-seats" data-many={plan.seats.length > 2}>
            {plan.seats.map((seat) => (
              <SharedSeat
                key={seat}
                seat={seat}
                people={people}
                plan={plan}
                disabled={blocked}
                onToggle={pick.toggle}
              />
            ))}
          </div>
        )}
        {continues ||
          (!isPair && (
            <button
              type="button"
              className="button primary"
              data-testid="start"
              disabled={blocked || !isReady || pick.fileOn !== null}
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

interface SharedSeatProps {
  readonly seat: Seat
  readonly people: People
  readonly plan: SeatPlan
  readonly disabled: boolean
  readonly onToggle: (seat: Seat) => void
}

function SharedSeat({ seat, people, plan, disabled, onToggle }: SharedSeatProps): ReactNode {
  const { sitters, ownSeat, bots } = plan
  const sitter = sitters[seat]
  // Nobody plays against their own other device.
  const facesSelf = !ownSeat && Object.values(sitters).includes(people.own)
  return (
    <SeatButton
      seat={seat}
      sitter={sitter ? nameOf(sitter.id, people) : bots.includes(seat) ? uiWords.bot : words.seats.free}
      taken={sitter !== undefined}
      pressed={seat === ownSeat}
      disabled={seat !== ownSeat && (disabled || facesSelf || sitter !== undefined)}
      // The second tap of a double tap would undo the first.
      onClick={({ detail: taps }) => taps !== 2 && onToggle(seat)}
    />
  )
}

interface SeatButtonProps {
  readonly seat: Seat
  readonly sitter?: string
  readonly taken?: boolean
  readonly pressed?: boolean
  readonly disabled: boolean
  readonly onClick: (event: MouseEvent) => void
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
