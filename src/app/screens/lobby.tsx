import { useState, useSyncExternalStore, type ReactNode } from 'react'
import { GAMES } from '../../games/index.ts'
import { SEATS } from '../../match/game.ts'
import type { MatchControls } from '../../match/view.ts'
import { useKit } from '../session/kits.ts'
import { LinkStatus } from '../status/link-status.tsx'
import { NoPath } from '../status/no-path.tsx'
import type { PartnerLink } from '../status/use-link.ts'
import '../styles/pairing.css'
import '../styles/lobby.css'
import { text } from '../text.ts'
import { Avatar } from '../ui/avatar.tsx'
import { GameOptions, initialChoices } from '../ui/game-options.tsx'
import { Page } from '../ui/page.tsx'
import { WhenLoaded } from '../ui/when-loaded.tsx'

const DEFAULT_GAME = 'maze'

interface LobbyProps {
  readonly match: MatchControls
  readonly ownName: string
  readonly partner: PartnerLink
  /** Buttons for what the two do besides playing. */
  readonly extras: ReactNode
}

export function Lobby({ match, ownName, partner, extras }: LobbyProps): ReactNode {
  const [gameId, setGameId] = useState(() => match.view()?.game.id ?? DEFAULT_GAME)
  const fault = useSyncExternalStore(match.subscribe, match.fault)
  const away = partner.path === 'none'

  return (
    <Page title={text.lobby.title} status={<LinkStatus partner={partner} />}>
      <div className="columns lobby">
        <section className="stack">
          <div className="pair" data-away={away}>
            <p>
              <small className="muted">{text.you}</small>
              <strong>{ownName}</strong>
            </p>
            <span className="duo-dots" />
            <p>
              <small className="muted">{text.lobby.partner}</small>
              <strong>{partner.name}</strong>
            </p>
          </div>
          <div className="extras">{extras}</div>
          <fieldset className="game-picks" aria-label={text.lobby.game}>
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
          {fault && <output className="notice">{text.lobby.lastMatchUnreadable}</output>}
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
        <h2 className="caption">{text.lobby.seats}</h2>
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
              {text.lobby.seat(seat)}
            </button>
          ))}
        </div>
      </div>
    </>
  )
}
