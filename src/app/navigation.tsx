import { useEffect, type ComponentProps, type ReactNode } from 'react'
import { navigate } from 'wouter/use-hash-location'

const HIDDEN_TAB_DELAY_MS = 1000

/** The app's addresses. They live in the URL's fragment, which no server sees. */
export const paths = {
  home: '/',
  /** Release 1's address, for the one solo match that it kept. */
  oldSoloMatch: '/solo',
  soloMatch: (gameId: string): string => `/solo/${gameId}/match`,
  soloOptions: (gameId: string): string => `/solo/${gameId}`,
  newInvite: '/invite',
  invite: (inviteId: string): string => `/invite/${inviteId}`,
  /** Makes an invite into a room: for a new person, or for a device of the one named. */
  add: (roomId: string, person = ''): string => `/add/${roomId}${person && `/${person}`}`,
  /** Makes a room whose big screen is this device. */
  newScreen: '/screen',
  enter: '/enter',
  quick: '/quick',
  offline: '/offline',
  /** Two QR codes in place of an invite's link. */
  offlineFor: (inviteId: string): string => `/offline/for/${inviteId}`,
  settings: '/settings',
  restore: '/restore',
  history: '/history',
  replay: (matchId: string): string => `/replay/${encodeURIComponent(matchId)}`,
  join: (token: string): string => `/join/${token}`,
  room: (roomId: string): string => `/with/${roomId}`,
}

/** Only the Navigation API can tell, and older browsers lack it. */
function cameFrom(path: string): boolean {
  if (!('navigation' in window)) return false
  const previous = navigation.entries()[(navigation.currentEntry?.index ?? 0) - 1]
  if (!previous?.url || !previous.sameDocument) return false
  return (new URL(previous.url).hash.slice(1) || paths.home) === path
}

/** Leaves no entry behind: neither this screen, nor a second `path` on which the back button would seem to do nothing. */
function goBackTo(path: string): void {
  if (cameFrom(path)) history.back()
  else navigate(path, { replace: true })
}

export function goHome(): void {
  goBackTo(paths.home)
}

/** A reload looks for an update, and asks again for code that could not be fetched. */
export function reloadAtHome(): void {
  history.replaceState(null, '', `#${paths.home}`)
  location.reload()
}

export function BackLink({
  to = paths.home,
  children,
  ...rest
}: ComponentProps<'a'> & { readonly to?: string | undefined }): ReactNode {
  return (
    <a
      {...rest}
      href={`#${to}`}
      onClick={(event) => {
        event.preventDefault()
        goBackTo(to)
      }}
    >
      {children}
    </a>
  )
}

interface ToRoomProps {
  readonly id: string
  /** Steps back if this screen was opened from the room. Its address then stays in the history, so not for a secret one. */
  readonly mayStepBack?: boolean
}

/** Redirects once paired. Several tabs may show one invite, and the one on the screen should get the tab lock. */
export function ToRoom({ id, mayStepBack }: ToRoomProps): null {
  useEffect(() => {
    const room = paths.room(id)
    const go = (): void => (mayStepBack ? goBackTo(room) : navigate(room, { replace: true }))
    const timer = setTimeout(go, document.hidden ? HIDDEN_TAB_DELAY_MS : 0)
    return () => clearTimeout(timer)
  }, [id, mayStepBack])
  return null
}
