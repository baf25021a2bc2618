import { useSyncExternalStore, type ReactNode } from 'react'
import { GAMES } from '../../games/index.ts'
import { LinkStatus, NoPath, useLink } from '../link-status/link-status.tsx'
import type { OpenRoom } from '../rooms/open-room.ts'
import { hasCompany } from '../rooms/people.ts'
import { useRoomView } from '../rooms/use-rooms.ts'
import type { Tables } from '../session/use-session.ts'
import type { Watching } from '../together/use-watching.ts'
import { Page, WhenLoaded } from '../ui/page.tsx'
import { OngoingGames } from './ongoing-games.tsx'
import { Seats } from './seats.tsx'
import { Standings } from './standings.tsx'
import { asLastChosen, usePick } from './use-pick.ts'
import { words } from './words.ts'
import './lobby.css'

interface LobbyProps extends Tables {
  readonly open: OpenRoom
  readonly watching: Watching
  readonly company: ReactNode
  /** Buttons for what people do besides playing. */
  readonly extras: ReactNode
  /** Shows the match that was set aside. */
  readonly onResume: () => void
}

export function Lobby({ open, match, turns, watching, company, extras, onResume }: LobbyProps): ReactNode {
  const { room, people } = useRoomView(open)
  const link = useLink(open)
  const pick = usePick(match, room.deviceId)
  const fault = useSyncExternalStore(match.subscribe, match.fault)
  const canPlay = !room.removed && hasCompany(people)
  const isLarger = people.players.length > 1

  return (
    <Page
      title={canPlay && people.players.length === 1 ? words.title : words.roomTitle}
      status={<LinkStatus partner={link} />}
    >
      <div className={canPlay ? `columns lobby${isLarger ? ' larger' : ''}` : 'lobby no-games'}>
        <section className="stack">
          {company}
          <div className="extras">{extras}</div>
          {!room.removed && (
            <OngoingGames
              people={people}
              match={match}
              turns={turns}
              watching={watching}
              onResume={onResume}
            />
          )}
          {canPlay && (
            <fieldset className="game-picks" aria-label={words.game}>
              {GAMES.map(({ id, title, cover }) => (
                <button
                  key={id}
                  type="button"
                  data-testid={`pick-${id}`}
                  aria-pressed={id === pick.game}
                  onClick={() => id === pick.game || pick.change(asLastChosen(id))}
                >
                  <img className="cover" src={cover} alt="" />
                  <strong>{title}</strong>
                </button>
              ))}
            </fieldset>
          )}
        </section>
        {canPlay && (
          <section className="stack">
            <NoPath partner={link} />
            <WhenLoaded>
              <Seats key={pick.game} people={people} match={match} turns={turns} pick={pick} link={link} />
            </WhenLoaded>
            {fault && <output className="notice">{words.lastMatchUnreadable}</output>}
          </section>
        )}
        {isLarger && <Standings people={people} match={match} turns={turns} />}
      </div>
    </Page>
  )
}
