import { useSyncExternalStore, type ReactNode } from 'react'
import { GAMES } from '../../games/index.ts'
import { SEATS, type BySeat, type PlayerCount } from '../../match/game.ts'
import type { Offer } from '../../match/records/schemas.ts'
import { inviteLink, isLoopback } from '../config/config.ts'
import { useConfig } from '../config/use-config.ts'
import { planSeats } from '../lobby/seat-plan.ts'
import { Standings } from '../lobby/standings.tsx'
import { latestOffer } from '../lobby/use-pick.ts'
import { words as lobbyWords } from '../lobby/words.ts'
import { QrCode } from '../pairing/code-display.tsx'
import { words as inviteWords } from '../pairing/invite/words.ts'
import { words as pairingWords } from '../pairing/words.ts'
import { useKit } from '../play/game-kit.tsx'
import type { People } from '../rooms/people.ts'
import { MAX_DEVICES } from '../rooms/room.ts'
import { words as roomWords } from '../rooms/words.ts'
import type { Tables } from '../session/use-session.ts'
import { Avatar, Duo } from '../ui/icons.tsx'
import { WhenLoaded } from '../ui/page.tsx'
import { words as uiWords } from '../ui/words.ts'
import type { Code } from './use-code.tsx'
import { words } from './words.ts'

interface GatheringProps {
  readonly code: Code
  readonly people: People
  readonly tables: Tables
  readonly children: ReactNode
}

/** The big screen between matches. */
export function Gathering({ code, people, tables, children }: GatheringProps): ReactNode {
  const { seating } = tables.match
  const offers = useSyncExternalStore(seating.subscribe, seating.offers)
  // The screen's owner is among them if they also have a phone here.
  const players = people.own.screen ? people.players : [people.own, ...people.players]
  const standing = players.filter(
    ({ devices }) => !SEATS.some((seat) => devices.includes(offers[seat]?.device ?? '')),
  )
  return (
    <main className="big-screen gathering">
      <Invitation {...code} />
      <div className="party">
        <NextMatch offers={offers} people={people} count={players.length} />
        {standing.length > 0 && (
          <ul className="joined" aria-label={roomWords.members.title}>
            {standing.map(({ id, name, presence }) => (
              <li key={id} data-here={presence === 'waiting'}>
                {name}
                <span className="spoken">{roomWords.members.presence[presence]}</span>
              </li>
            ))}
          </ul>
        )}
        <Standings people={people} {...tables} />
      </div>
      {children}
    </main>
  )
}

function Invitation({ token, isFull, obstacle }: Code): ReactNode {
  const config = useConfig()
  if (isFull)
    return (
      <section className="invitation full">
        <Duo />
        <h1>{words.full}</h1>
        <p className="muted">{words.fullHint(MAX_DEVICES)}</p>
      </section>
    )
  const link = token && inviteLink(token, config, location.href)
  const problem = !obstacle
    ? link && isLoopback(link) && inviteWords.onlyThisComputer
    : obstacle === 'no-server'
      ? words.noServer
      : pairingWords.notice(pairingWords.obstacles[obstacle])
  return (
    <section className="invitation">
      <h1>{words.scan}</h1>
      {link && (
        <>
          <QrCode content={link} label={inviteWords.qrCode} />
          <input
            data-testid="invite-link"
            aria-label={words.link}
            readOnly
            value={link}
            onFocus={({ target }) => target.select()}
          />
        </>
      )}
      {problem && (
        <p className="notice" role="alert">
          {problem}
        </p>
      )}
    </section>
  )
}

interface NextMatchProps {
  readonly offers: BySeat<Offer | null>
  readonly people: People
  /** How many could play. */
  readonly count: number
}

/** Who sits where for which game, or else what to do next. */
function NextMatch({ offers, people, count }: NextMatchProps): ReactNode {
  const choice = latestOffer(offers)?.choice
  const game = GAMES.find(({ id }) => id === choice?.game)
  if (!game) return <Prompt count={count} />
  return (
    <section className="next-match">
      <h2>{words.next(game.title)}</h2>
      <WhenLoaded fallback={null}>
        <Seating game={game.id} players={choice?.players} offers={offers} people={people} />
      </WhenLoaded>
    </section>
  )
}

interface SeatingProps extends Omit<NextMatchProps, 'count'> {
  readonly game: string
  readonly players: PlayerCount | undefined
}

/** The seats as the phones show them. */
function Seating({ game, players, offers, people }: SeatingProps): ReactNode {
  const { seats, sitters, bots } = planSeats(useKit(game), { offers, ownSeat: undefined, players }, people)
  return (
    <ul className="seating">
      {seats.map((seat) => (
        <li key={seat} className={`seat-${seat}`} data-testid={`seated-${seat}`} data-taken={seat in sitters}>
          <Avatar seat={seat} />
          <span>{sitters[seat]?.name ?? (bots.includes(seat) ? uiWords.bot : lobbyWords.seats.free)}</span>
        </li>
      ))}
    </ul>
  )
}

function Prompt({ count }: Pick<NextMatchProps, 'count'>): ReactNode {
  if (count < 2)
    return (
      <section className="next-match">
        <Duo />
        <h2>{count === 0 ? words.nobody : words.oneMore}</h2>
        <p className="muted">{words.scanHint}</p>
      </section>
    )
  return (
    <section className="next-match">
      <h2>{words.choose}</h2>
      <div className="covers">
        {GAMES.map(({ id, cover, title }) => (
          <img key={id} className="cover" src={cover} alt={title} />
        ))}
      </div>
    </section>
  )
}
