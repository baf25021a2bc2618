import { lazy, Suspense, useEffect, useState, type ReactNode } from 'react'
import { Redirect, Route, Router, Switch, useLocation } from 'wouter'
import { useHashLocation } from 'wouter/use-hash-location'
import type { Obstacle } from '../pairing/obstacles.ts'
import { Home } from './home/home.tsx'
import { paths } from './navigation.tsx'
import type { InviteObstacles } from './pairing/invite/invite.tsx'
import { records } from './profile/profile-store.ts'
import { leaveRoom, useBackground, useInvites } from './rooms/use-rooms.ts'
import { WaitingNotice } from './rooms/waiting-notice.tsx'
import { isLockHeld } from './session/tab-lock.ts'
import { CrashGuard } from './ui/crash-guard.tsx'
import { Loading, WhenLoaded } from './ui/page.tsx'

// The home screen needs no store, cryptography or WebRTC, so all that arrives with the other screens.
const Solo = lazy(async () => ({ default: (await import('./solo/solo.tsx')).Solo }))
const Invite = lazy(async () => ({ default: (await import('./pairing/invite/invite.tsx')).Invite }))
const NewInvite = lazy(async () => ({ default: (await import('./pairing/invite/invite.tsx')).NewInvite }))
const Join = lazy(async () => ({ default: (await import('./pairing/invite/join.tsx')).Join }))
const Together = lazy(async () => ({ default: (await import('./together/together.tsx')).Together }))
const Enter = lazy(async () => ({ default: (await import('./pairing/enter.tsx')).Enter }))
const QuickMatch = lazy(async () => ({
  default: (await import('./pairing/quick-match/quick-match.tsx')).QuickMatch,
}))
const OfflinePairing = lazy(async () => ({
  default: (await import('./pairing/offline/offline-pairing.tsx')).OfflinePairing,
}))
const Settings = lazy(async () => ({ default: (await import('./settings/settings.tsx')).Settings }))
const Restore = lazy(async () => ({ default: (await import('./backup/restore-screen.tsx')).Restore }))
const History = lazy(async () => ({ default: (await import('./history/history-screen.tsx')).History }))
const Replay = lazy(async () => ({ default: (await import('./replay/replay.tsx')).Replay }))
const InviteOffer = lazy(async () => ({
  default: (await import('./pairing/invite/invite-offer.ts')).InviteOffer,
}))

export function App(): ReactNode {
  const invites = useInvites()
  useBackground()
  const [obstacles, setObstacles] = useState<InviteObstacles>(new Map())

  function reportObstacle(token: string, obstacle: Obstacle | null): void {
    setObstacles((known) =>
      (known.get(token) ?? null) === obstacle ? known : new Map(known).set(token, obstacle),
    )
  }

  return (
    <Router hook={useHashLocation}>
      <CrashGuard>
        <Screens obstacles={obstacles} />
        <WaitingNotice />
        <Suspense>
          {invites.map((invite) => (
            <InviteOffer
              key={invite.token}
              invite={invite}
              onObstacle={(obstacle) => reportObstacle(invite.token, obstacle)}
            />
          ))}
        </Suspense>
      </CrashGuard>
    </Router>
  )
}

interface ScreensProps {
  readonly obstacles: InviteObstacles
}

function Screens({ obstacles }: ScreensProps): ReactNode {
  useForgetStrangers()
  const [location] = useLocation()
  if (location === paths.home) return <Home />
  return (
    <WhenLoaded key={location.split('/')[1]} fallback={<Loading />}>
      <LoadedOnDemand obstacles={obstacles} />
    </WhenLoaded>
  )
}

function LoadedOnDemand({ obstacles }: ScreensProps): ReactNode {
  return (
    <Switch>
      <Route path="/solo/:gameId?/:screen?">{(place) => <Solo {...place} />}</Route>
      <Route path="/invite">{() => <NewInvite />}</Route>
      <Route path="/invite/:id">{({ id }) => <Invite key={id} id={id} obstacles={obstacles} />}</Route>
      <Route path="/add/:roomId/:person?">{(place) => <NewInvite {...place} />}</Route>
      {/* Release 1's address, where a partner's id is also their room's. */}
      <Route path="/reconnect/:id">{({ id }) => <NewInvite roomId={id} person={id} />}</Route>
      <Route path="/join/*?">{({ '*': token = '' }) => <Join key={token} token={token} />}</Route>
      <Route path="/enter">{() => <Enter />}</Route>
      <Route path="/quick">{() => <QuickMatch />}</Route>
      <Route path="/offline/for/:id">{({ id }) => <OfflinePairing key={id} inviteId={id} />}</Route>
      <Route path="/offline/:offer?">{({ offer }) => <OfflinePairing key={offer} offer={offer} />}</Route>
      <Route path="/with/:roomId">{({ roomId }) => <Together key={roomId} id={roomId} />}</Route>
      <Route path="/settings">{() => <Settings />}</Route>
      <Route path="/restore">{() => <Restore />}</Route>
      <Route path="/history">{() => <History />}</Route>
      <Route path="/replay/:matchId">{({ matchId }) => <Replay key={matchId} matchId={matchId} />}</Route>
      <Redirect to={paths.home} replace />
    </Switch>
  )
}

/** Erases the strangers met so far, on arriving at home or at the next quick match, unless another tab is with them. */
function useForgetStrangers(): void {
  const [path] = useLocation()
  useEffect(() => {
    if (path !== paths.home && path !== paths.quick) return
    for (const { id, stranger } of records.rooms.all())
      if (stranger) void isLockHeld(id).then((held) => held || leaveRoom(id))
  }, [path])
}
