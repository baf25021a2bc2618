import { lazy, Suspense, useEffect, useState, type ReactNode } from 'react'
import { Router, useLocation } from 'wouter'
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
const Screens = lazy(async () => ({ default: (await import('./screens.tsx')).Screens }))
const InviteOffer = lazy(async () => ({ default: (await import('./screens.tsx')).InviteOffer }))

export function App(): ReactNode {
  // A big screen answers its own.
  const invites = useInvites().filter(({ screen, spent }) => spent || !screen)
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
        <CurrentScreen obstacles={obstacles} />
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

function CurrentScreen({ obstacles }: { readonly obstacles: InviteObstacles }): ReactNode {
  useForgetStrangers()
  const [location] = useLocation()
  if (location === paths.home) return <Home />
  return (
    <WhenLoaded key={location.split('/')[1]} fallback={<Loading />}>
      <Screens obstacles={obstacles} />
    </WhenLoaded>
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
