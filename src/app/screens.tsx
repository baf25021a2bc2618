// Every screen but home. Those on the way from a scan to a board share one file, since each file costs a round trip.
import { lazy, type ReactNode } from 'react'
import { Redirect, Route, Switch } from 'wouter'
import { paths } from './navigation.tsx'
import { Invite, NewInvite, type InviteObstacles } from './pairing/invite/invite.tsx'
import { Join } from './pairing/invite/join.tsx'
import { isScreen } from './rooms/room.ts'
import { useRooms } from './rooms/use-rooms.ts'
import { Solo } from './solo/solo.tsx'
import { Together } from './together/together.tsx'

export { InviteOffer } from './pairing/invite/invite-offer.ts'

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
const NewScreen = lazy(async () => ({ default: (await import('./big-screen/big-screen.tsx')).NewScreen }))
const BigScreen = lazy(async () => ({ default: (await import('./big-screen/big-screen.tsx')).BigScreen }))

export function Screens({ obstacles }: { readonly obstacles: InviteObstacles }): ReactNode {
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
      <Route path="/with/:roomId">{({ roomId }) => <InRoom key={roomId} id={roomId} />}</Route>
      <Route path="/screen">{() => <NewScreen />}</Route>
      <Route path="/settings">{() => <Settings />}</Route>
      <Route path="/restore">{() => <Restore />}</Route>
      <Route path="/history">{() => <History />}</Route>
      <Route path="/replay/:matchId">{({ matchId }) => <Replay key={matchId} matchId={matchId} />}</Route>
      <Redirect to={paths.home} replace />
    </Switch>
  )
}

/** A big screen has its room's address, so that a reload or a tap on the home screen finds it as it was left. */
function InRoom({ id }: { readonly id: string }): ReactNode {
  const room = useRooms().find((known) => known.id === id)
  return room && isScreen(room) && !room.removed && !room.leaving ? (
    <BigScreen id={id} />
  ) : (
    <Together id={id} />
  )
}
