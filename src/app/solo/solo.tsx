import { Suspense, useEffect, useState, useSyncExternalStore, type ReactNode } from 'react'
import { Redirect } from 'wouter'
import { GAMES } from '../../games/index.ts'
import type { GameListing } from '../../games/kit/kit.ts'
import { createSecret } from '../../group/secret.ts'
import type { MatchControls } from '../../match/view.ts'
import { goHome, paths } from '../navigation.tsx'
import { useKit } from '../play/game-kit.tsx'
import { GameOptions, initialChoices } from '../play/game-options.tsx'
import { Play } from '../play/play.tsx'
import { profileStore, useProfile } from '../profile/profile-store.ts'
import { NoSession, NotSaving } from '../session/notices.tsx'
import { OneTab } from '../session/one-tab.tsx'
import { useSession } from '../session/use-session.ts'
import { Choice } from '../ui/choice.tsx'
import { takeFocus } from '../ui/focus.ts'
import { Icon } from '../ui/icons.tsx'
import { Page } from '../ui/page.tsx'
import { words } from './words.ts'

interface SoloProps {
  readonly gameId: string | undefined
}

/** With a game's id, that game's options; without, the match. Both use one session. */
export function Solo({ gameId }: SoloProps): ReactNode {
  return (
    <OneTab lockName="solo">
      <SoloSession gameId={gameId} />
    </OneTab>
  )
}

function SoloSession({ gameId }: SoloProps): ReactNode {
  const { soloSecret, deviceId } = useProfile()
  const [freshSecret] = useState(createSecret)
  useEffect(() => {
    if (!soloSecret)
      profileStore.update((profile) => ({ ...profile, soloSecret: profile.soloSecret ?? freshSecret }))
  }, [soloSecret, freshSecret])

  const session = useSession({ secret: soloSecret ?? freshSecret, deviceId })
  const listing = GAMES.find(({ id }) => id === gameId)
  if (gameId !== undefined && !listing) return <Redirect to={paths.home} replace />
  if (typeof session === 'string') {
    return (
      <>
        <NoSession state={session} />
        <Suspense>{listing && <LoadKit gameId={listing.id} />}</Suspense>
      </>
    )
  }
  return (
    <>
      {listing ? (
        <SoloOptions key={gameId} listing={listing} match={session.match} />
      ) : (
        <SoloMatch match={session.match} />
      )}
      <NotSaving group={session.group} />
    </>
  )
}

/** Fetches the game while storage opens, which may take its whole time-out. */
function LoadKit({ gameId }: { readonly gameId: string }): null {
  useKit(gameId)
  return null
}

function SoloOptions({
  listing,
  match,
}: {
  readonly listing: GameListing
  readonly match: MatchControls
}): ReactNode {
  const kit = useKit(listing.id)
  const [choices, setChoices] = useState(() => initialChoices(kit))
  const [busy, setBusy] = useState(false)
  const [lineup, setLineup] = useState(kit.lineups[0])
  const matchId = useSyncExternalStore(match.subscribe, () => match.view()?.id)
  const [replaced, setReplaced] = useState<{ matchId: string | undefined }>()

  // The new board arrives a moment after the tap, and the old match must not show meanwhile.
  if (replaced && matchId && matchId !== replaced.matchId) return <Redirect to={paths.soloMatch} replace />

  function start(): void {
    setReplaced({ matchId })
    match.startHere({ game: listing.id, ...choices, lineup })
  }

  return (
    <Page title={listing.title}>
      <div className="columns">
        <img className="cover banner" src={listing.cover} alt="" />
        <section className="stack">
          <p className="lead">{kit.howTo}</p>
          {kit.lineups.length > 1 && (
            <Choice
              testId="lineup"
              label={words.lineup}
              choices={kit.lineups.map((value) => ({ value, label: words.lineups[value] }))}
              value={lineup}
              onChange={setLineup}
            />
          )}
          <GameOptions kit={kit} lineup={lineup} choices={choices} onChange={setChoices} onBusy={setBusy} />
          <button
            type="button"
            className="button primary"
            data-testid="start"
            disabled={busy}
            // So that Space starts the game.
            ref={takeFocus}
            onClick={start}
          >
            <Icon name="play" />
            {words.start}
          </button>
        </section>
      </div>
    </Page>
  )
}

function SoloMatch({ match }: { readonly match: MatchControls }): ReactNode {
  const view = useSyncExternalStore(match.subscribe, match.view)
  const fault = useSyncExternalStore(match.subscribe, match.fault)
  const soloGame = view && view.phase !== 'over' ? view.game.id : null
  useEffect(() => profileStore.update((profile) => ({ ...profile, soloGame })), [soloGame])

  if (fault) return <NoSession state="unreadable" />
  if (!view) return <Redirect to={paths.home} replace />
  return <Play match={match} view={view} onLeave={goHome} />
}
