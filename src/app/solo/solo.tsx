import { Suspense, useEffect, useState, useSyncExternalStore, type ReactNode } from 'react'
import { Redirect } from 'wouter'
import { encodeJson } from '../../base/codecs.ts'
import { derive } from '../../base/keys.ts'
import { GAMES } from '../../games/index.ts'
import type { GameListing } from '../../games/kit/kit.ts'
import { createSecret, secretText } from '../../group/secret.ts'
import type { MatchControls } from '../../match/view.ts'
import { goHome, paths } from '../navigation.tsx'
import { useKit } from '../play/game-kit.tsx'
import { Play } from '../play/play.tsx'
import { profileStore, useProfile } from '../profile/profile-store.ts'
import { NoSession, NotSaving } from '../session/notices.tsx'
import { OneTab } from '../session/one-tab.tsx'
import { useSession } from '../session/use-session.ts'
import { gameAtOldAddress, withShown } from './saved-matches.ts'
import { savedMatches } from './saved-matches-store.ts'
import { SoloOptions } from './solo-options.tsx'

interface SoloProps {
  readonly gameId?: string | undefined
  readonly screen?: string | undefined
}

/** A game's options, or with a `screen` its match. Both use one session. With no game, release 1's match. */
export function Solo({ gameId, screen }: SoloProps): ReactNode {
  const listing = GAMES.find(({ id }) => id === gameId)
  if (gameId !== undefined && !listing) return <Redirect to={paths.home} replace />
  return (
    <OneTab lockName="solo">
      {listing ? (
        <SoloSession key={gameId} listing={listing} playing={screen !== undefined} />
      ) : (
        <OldAddress />
      )}
    </OneTab>
  )
}

function OldAddress(): ReactNode {
  // Decided once, so that the end of release 1's match does not take its result off the screen.
  const [game] = useState(() => gameAtOldAddress(savedMatches.get(), profileStore.get()))
  return game === null ? (
    <SoloSession listing={null} playing />
  ) : (
    <Redirect to={paths.soloMatch(game)} replace />
  )
}

/** The secret names the storage of the game's group. Release 1's group has the profile's own. */
function secretFor(soloSecret: string, listing: GameListing | null): string {
  return listing ? secretText(derive(encodeJson(soloSecret), `solo ${listing.id}`)) : soloSecret
}

interface SoloSessionProps {
  /** Null for release 1's match. */
  readonly listing: GameListing | null
  readonly playing: boolean
}

function SoloSession({ listing, playing }: SoloSessionProps): ReactNode {
  const { soloSecret, deviceId } = useProfile()
  const [freshSecret] = useState(createSecret)
  useEffect(() => {
    if (!soloSecret)
      profileStore.update((profile) => ({ ...profile, soloSecret: profile.soloSecret ?? freshSecret }))
  }, [soloSecret, freshSecret])

  const session = useSession({ secret: secretFor(soloSecret ?? freshSecret, listing), deviceId })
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
      {listing && !playing ? (
        <SoloOptions listing={listing} match={session.match} />
      ) : (
        <SoloMatch listing={listing} match={session.match} />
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

interface SoloMatchProps extends Pick<SoloSessionProps, 'listing'> {
  readonly match: MatchControls
}

function SoloMatch({ listing, match }: SoloMatchProps): ReactNode {
  const view = useSyncExternalStore(match.subscribe, match.view)
  const fault = useSyncExternalStore(match.subscribe, match.fault)
  const inProgress = view && view.board.phase !== 'over' ? view.board.game.id : null
  useEffect(() => {
    if (listing) return savedMatches.update((saved) => withShown(saved, listing.id, inProgress !== null))
    savedMatches.update((saved) => ({ ...saved, last: null }))
    profileStore.update((profile) => ({ ...profile, soloGame: inProgress }))
  }, [listing, inProgress])

  if (fault) return <NoSession state="unreadable" />
  if (!view) return <Redirect to={paths.home} replace />
  return <Play match={match} view={view} onLeave={goHome} />
}
