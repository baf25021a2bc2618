import { useState, useSyncExternalStore, type ReactNode } from 'react'
import { GAMES } from '../../games/index.ts'
import { SEATS } from '../../match/game.ts'
import type { MatchControls } from '../../match/view.ts'
import { LinkStatus, NoPath, type PartnerLink } from '../link-status/link-status.tsx'
import { useKit } from '../play/game-kit.tsx'
import { GameOptions, initialChoices } from '../play/game-options.tsx'
import { Avatar } from '../ui/icons.tsx'
import { Page, WhenLoaded } from '../ui/page.tsx'
import { words } from './words.ts'
import './lobby.css'

const DEFAULT_GAME = 'maze'

interface LobbyProps {
  readonly match: MatchControls
  readonly company: ReactNode
  readonly partner: PartnerLink
  /** Buttons for what the two do besides playing. */
  readonly extras: ReactNode
}

export function Lobby({ match, company, partner, extras }: LobbyProps): ReactNode {
  const [gameId, setGameId] = useState(() => match.view()?.game.id ?? DEFAULT_GAME)
  const fault = useSyncExternalStore(match.subscribe, match.fault)
  const away = partner.path === 'none'

  return (
    <Page title={words.lobby.title} status={<LinkStatus partner={partner} />}>
      <div className="columns lobby">
        <section className="stack">
          {company}
          <div className="extras">{extras}</div>
          <fieldset className="game-picks" aria-label={words.lobby.game}>
            {GAMES.map(({ id, title, cover }) => (
              <button
                key={id}
                type="button"
                data-testid={`pick-${id}`}
                aria-pressed={id === gameId}
                onClick={() => setGameId(id)}
              >
                <img className="cover" src={cover} alt="" />
                <strong>{title}</strong>
              </button>
            ))}
          </fieldset>
        </section>
        <section className="stack">
          <NoPath partner={partner} />
          <WhenLoaded>
            <Seats key={gameId} gameId={gameId} match={match} disabled={away} ownFiles={!partner.stranger} />
          </WhenLoaded>
          {fault && <output className="notice">{words.lobby.lastMatchUnreadable}</output>}
        </section>
      </div>
    </Page>
  )
}

interface SeatsProps {
  readonly gameId: string
  readonly match: MatchControls
  readonly disabled: boolean
  readonly ownFiles: boolean
}

function Seats({ gameId, match, disabled, ownFiles }: SeatsProps): ReactNode {
  const kit = useKit(gameId)
  const [choices, setChoices] = useState(() => initialChoices(kit))
  const [busy, setBusy] = useState(false)
  return (
    <>
      <p className="muted">{kit.howTo}</p>
      <GameOptions
        kit={kit}
        lineup="two-devices"
        choices={choices}
        ownFiles={ownFiles}
        onChange={setChoices}
        onBusy={setBusy}
      />
      <div className="stack seats in-sight">
        <h2 className="caption">{words.lobby.seats}</h2>
        <div className="button-row">
          {SEATS.map((seat) => (
            <button
              key={seat}
              type="button"
              className={`button seat-button seat-${seat}`}
              data-testid={`seat-${seat}`}
              disabled={disabled || busy}
              onClick={() => match.takeSeat({ game: gameId, ...choices, seat })}
            >
              <Avatar seat={seat} />
              {words.lobby.seat(seat)}
            </button>
          ))}
        </div>
      </div>
    </>
  )
}
