import { useState, type ReactNode } from 'react'
import { Link, useLocation } from 'wouter'
import { GAMES } from '../../games/index.ts'
import type { GameListing } from '../../games/kit/kit.ts'
import { paths } from '../navigation.tsx'
import { bestsOf, MAX_NAME_LENGTH, withName } from '../profile/profile.ts'
import { profileStore, useProfile } from '../profile/profile-store.ts'
import { RoomList } from '../rooms/room-list.tsx'
import { useRooms } from '../rooms/use-rooms.ts'
import { useUnfinished } from '../solo/saved-matches-store.ts'
import { Duo, Icon } from '../ui/icons.tsx'
import { words as uiWords } from '../ui/words.ts'
import { words } from './words.ts'
import './home.css'

export function Home(): ReactNode {
  const { name } = useProfile()
  const [, navigate] = useLocation()
  const hasRooms = useRooms().length > 0

  return (
    <main className="page">
      <header className="page-bar home-bar">
        <h1 className="wordmark">{uiWords.appName}</h1>
        <DeviceName name={name} />
        <Link
          className="icon-button"
          href={paths.settings}
          aria-label={words.settings}
          data-testid="settings"
        >
          <Icon name="settings" />
        </Link>
      </header>
      {!profileStore.isSaved() && <output className="notice">{words.notSaving}</output>}
      <div className="columns home">
        <section className="stack">
          <div className="hero">
            <Duo />
            <h2>{words.headline}</h2>
            <p className="muted">{words.pitch}</p>
            <button
              type="button"
              className="button primary"
              data-testid="invite"
              onClick={() => navigate(paths.newInvite)}
            >
              <Icon name="scan" />
              {words.invite}
            </button>
            <div className="other-ways">
              <Link className="button" href={paths.enter} data-testid="enter">
                {words.enter}
              </Link>
              <Link className="button" href={paths.quick} data-testid="quick">
                {words.quick}
              </Link>
              <Link className="button screen-link" href={paths.newScreen} data-testid="big-screen">
                {words.bigScreen}
              </Link>
            </div>
          </div>
          <RoomList />
        </section>
        <section className="stack">
          <h2 className="caption">{words.playAlone}</h2>
          <UnfinishedMatches />
          <div className="game-cards">
            {GAMES.map((game) => (
              <GameCard key={game.id} game={game} />
            ))}
            <HistoryCard />
          </div>
          <Link className="button screen-link-late" href={paths.newScreen}>
            {words.bigScreen}
          </Link>
          {!hasRooms && (
            <Link className="button" href={paths.restore}>
              {words.restore}
            </Link>
          )}
        </section>
      </div>
    </main>
  )
}

function DeviceName({ name }: { readonly name: string }): ReactNode {
  // The field may be blank while one types, but the saved name never is.
  const [draft, setDraft] = useState<string>()
  return (
    <label className="device-name">
      <input
        aria-label={words.deviceName}
        value={draft ?? name}
        maxLength={MAX_NAME_LENGTH}
        autoComplete="nickname"
        enterKeyHint="done"
        spellCheck={false}
        onChange={({ target }) => setDraft(target.value)}
        onKeyDown={({ key, nativeEvent, currentTarget }) =>
          key === 'Enter' && !nativeEvent.isComposing && currentTarget.blur()
        }
        onBlur={({ target }) => {
          profileStore.update((profile) => withName(profile, target.value))
          setDraft(undefined)
        }}
      />
      <Icon name="edit" />
    </label>
  )
}

function UnfinishedMatches(): ReactNode {
  const unfinished = useUnfinished()
  return Array.from(unfinished, ([gameId, address]) => {
    const game = GAMES.find(({ id }) => id === gameId)
    return (
      game && (
        <Link key={gameId} className="shortcut" href={address}>
          <span>
            <strong>{words.continueGame(game.title)}</strong>
            {/* Under each of several it would push the games off the screen. */}
            {unfinished.size === 1 && <small className="muted">{words.continueHint}</small>}
          </span>
          <Icon name="right" />
        </Link>
      )
    )
  })
}

function GameCard({ game }: { readonly game: GameListing }): ReactNode {
  const bests = bestsOf(useProfile(), game.id)
  return (
    <Link className="game-card" href={paths.soloOptions(game.id)} data-testid={`solo-${game.id}`}>
      <img className="cover" src={game.cover} alt="" />
      <span>
        <strong>{game.title}</strong>
        <small className="muted">{game.tagline}</small>
        {bests.map((best) => (
          <small key={best.category} className="best">
            {words.best(game.describeScore(best))}
          </small>
        ))}
      </span>
    </Link>
  )
}

function HistoryCard(): ReactNode {
  return (
    <Link className="game-card history-card" href={paths.history} data-testid="history">
      <div className="cover">
        <Icon name="trophy" />
      </div>
      <span>
        <strong>{words.history.title}</strong>
        <small className="muted">{words.history.tagline}</small>
      </span>
    </Link>
  )
}
