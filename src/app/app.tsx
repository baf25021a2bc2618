import { lazy, Suspense, type ReactNode } from 'react'
import { Redirect, Route, Router, Switch, useLocation } from 'wouter'
import { useHashLocation } from 'wouter/use-hash-location'
import { useStrangerSweep } from './partners/use-stranger-sweep.ts'
import { paths } from './paths.ts'
import { useProfile } from './profile/use-profile.ts'
import { Home } from './screens/home.tsx'
import { CrashGuard } from './ui/crash-guard.tsx'
import { Loading } from './ui/page.tsx'
import { WhenLoaded } from './ui/when-loaded.tsx'

// The home screen needs no store, cryptography or WebRTC, so all that arrives with the other screens.
const Solo = lazy(async () => ({ default: (await import('./screens/solo.tsx')).Solo }))
const Invite = lazy(async () => ({ default: (await import('./screens/invite.tsx')).Invite }))
const Join = lazy(async () => ({ default: (await import('./screens/join.tsx')).Join }))
const Together = lazy(async () => ({ default: (await import('./screens/together.tsx')).Together }))
const Enter = lazy(async () => ({ default: (await import('./screens/enter.tsx')).Enter }))
const QuickMatch = lazy(async () => ({ default: (await import('./screens/quick-match.tsx')).QuickMatch }))
const OfflinePairing = lazy(async () => ({
  default: (await import('./screens/offline-pairing.tsx')).OfflinePairing,
}))
const Settings = lazy(async () => ({ default: (await import('./screens/settings.tsx')).Settings }))
const History = lazy(async () => ({ default: (await import('./screens/history.tsx')).History }))
const Replay = lazy(async () => ({ default: (await import('./screens/replay.tsx')).Replay }))
const InviteOffer = lazy(async () => ({ default: (await import('./pairing/invite-offer.ts')).InviteOffer }))

export function App(): ReactNode {
  const { invites } = useProfile()
  return (
    <Router hook={useHashLocation}>
      <CrashGuard>
        <Screens />
        <Suspense>
          {invites.map((invite) => (
            <InviteOffer key={invite.token} invite={invite} />
          ))}
        </Suspense>
      </CrashGuard>
    </Router>
  )
}

function Screens(): ReactNode {
  useStrangerSweep()
  const [location] = useLocation()
  if (location === paths.home) return <Home />
  return (
    <WhenLoaded key={location.split('/')[1]} fallback={<Loading />}>
      <LoadedOnDemand />
    </WhenLoaded>
  )
}

function LoadedOnDemand(): ReactNode {
  return (
    <Switch>
      <Route path="/solo/:gameId?">{({ gameId }) => <Solo gameId={gameId} />}</Route>
      <Route path="/invite">{() => <Invite />}</Route>
      <Route path="/reconnect/:partnerId">
        {({ partnerId }) => <Invite key={partnerId} rejoins={partnerId} />}
      </Route>
      <Route path="/join/*?">{({ '*': token = '' }) => <Join key={token} token={token} />}</Route>
      <Route path="/enter">{() => <Enter />}</Route>
      <Route path="/quick">{() => <QuickMatch />}</Route>
      <Route path="/offline/:offer?">{({ offer }) => <OfflinePairing key={offer} offer={offer} />}</Route>
      <Route path="/with/:partnerId">{({ partnerId }) => <Together key={partnerId} id={partnerId} />}</Route>
      <Route path="/settings">{() => <Settings />}</Route>
      <Route path="/history">{() => <History />}</Route>
      <Route path="/replay/:matchId">{({ matchId }) => <Replay key={matchId} matchId={matchId} />}</Route>
      <Redirect to={paths.home} replace />
    </Switch>
  )
}
