import { useEffect, useSyncExternalStore, type ReactNode } from 'react'
import { Link } from 'wouter'
import { useConfig } from '../network/use-config.ts'
import { paths } from '../paths.ts'
import { Play } from '../play/play.tsx'
import { withPartner, type Partner } from '../profile/profile.ts'
import { profileStore, useProfile } from '../profile/use-profile.ts'
import { usePeer } from '../session/use-peer.ts'
import { useSession, type Session } from '../session/use-session.ts'
import { text } from '../text.ts'
import { Loading, Page, Problem } from '../ui/page.tsx'
import { Lobby } from './lobby.tsx'

/** One address serves the lobby and the match. The store decides which shows, so both phones move together. */
export function Together({ id }: { readonly id: string }): ReactNode {
  const partner = useProfile().partners.find((known) => known.id === id)
  if (partner) return <Opening partner={partner} />
  return (
    <Page title={text.invite.title}>
      <Problem title={text.lobby.strangerTitle} advice={text.lobby.strangerAdvice}>
        <Link className="button primary" href={paths.invite} replace>
          {text.join.inviteInstead}
        </Link>
      </Problem>
    </Page>
  )
}

function Opening({ partner }: { readonly partner: Partner }): ReactNode {
  const session = useSession(partner.secret, partner.id, useConfig())
  return session ? <LobbyOrMatch session={session} partner={partner} /> : <Loading />
}

function LobbyOrMatch({
  session,
  partner,
}: {
  readonly session: Session
  readonly partner: Partner
}): ReactNode {
  const { group, match } = session
  const view = useSyncExternalStore(match.subscribe, match.view)
  const peer = usePeer(group, partner.id)
  const name = peer?.name || partner.name
  const path = peer?.path ?? 'none'

  const { id, secret, invite } = partner
  useEffect(
    () => profileStore.update((profile) => withPartner(profile, { id, secret, invite, name })),
    [id, secret, invite, name],
  )

  if (!view || view.left[view.seat]) return <Lobby match={match} partner={{ name, path }} />
  return <Play match={match} view={view} partner={{ name, path }} onLeave={match.leave} />
}
