import { useEffect, useState, useSyncExternalStore, type ReactNode } from 'react'
import { Link } from 'wouter'
import { usePeers } from '../../react/index.ts'
import { BackupPanel } from '../backup/backup-panel.tsx'
import { Chat, useUnread } from '../chat/chat.tsx'
import { CHAT_STORE } from '../chat/messages.ts'
import { useConfig } from '../network/use-config.ts'
import { paths } from '../paths.ts'
import { Play } from '../play/play.tsx'
import { withPartner, type Partner } from '../profile/profile.ts'
import { profileStore, useProfile } from '../profile/use-profile.ts'
import { REACTIONS_STORE } from '../reactions/reaction.ts'
import { ReactionBubbles, ReactionButton } from '../reactions/reactions.tsx'
import { NoSession } from '../session/no-session.tsx'
import { NotSaving } from '../session/not-saving.tsx'
import { storeNamed } from '../session/store-named.ts'
import { useSession, type Session } from '../session/use-session.ts'
import { NOTES_STORE } from '../shared/notes.ts'
import { SharedData } from '../shared/shared-data.tsx'
import { Sheet, SheetButtons, SheetIconButton, type Tab } from '../shared/sheet.tsx'
import { text } from '../text.ts'
import { Page, Problem } from '../ui/page.tsx'
import { Lobby } from './lobby.tsx'

const PARTNER_STORES = [REACTIONS_STORE, CHAT_STORE, NOTES_STORE]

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
  const { deviceId } = useProfile()
  const session = useSession({
    secret: partner.secret,
    deviceId: partner.ownId ?? deviceId,
    partnerId: partner.id,
    config: useConfig(),
    storeNames: PARTNER_STORES,
  })
  if (typeof session === 'string') return <NoSession state={session} />
  return <LobbyOrMatch session={session} partner={partner} />
}

function LobbyOrMatch({
  session,
  partner,
}: {
  readonly session: Session
  readonly partner: Partner
}): ReactNode {
  const { group, match, clock } = session
  const view = useSyncExternalStore(match.subscribe, match.view)
  const { id, secret, invite, ownId } = partner
  const peer = usePeers(group).find((seen) => seen.id === id)
  const name = peer?.name || partner.name
  const path = peer?.path ?? 'none'
  const people = { own: { id: group.deviceId, name: useProfile().name }, partner: { id, name } }

  const stores = group.sharedStores()
  const chat = storeNamed(stores, CHAT_STORE).store
  const reactions = storeNamed(stores, REACTIONS_STORE).store
  const [tab, setTab] = useState<Tab | null>(null)
  const unread = useUnread(chat, id, tab === 'chat')

  useEffect(
    () => profileStore.update((profile) => withPartner(profile, { id, secret, invite, ownId, name })),
    [id, secret, invite, ownId, name],
  )

  const inLobby = !view || view.left[view.seat]
  const SheetOpener = inLobby ? SheetButtons : SheetIconButton
  const extras = (
    <>
      <SheetOpener unread={unread} onTab={setTab} />
      <ReactionButton store={reactions} people={people} />
    </>
  )
  return (
    <>
      {inLobby ? (
        <Lobby match={match} partner={{ id, name, path }} extras={extras} />
      ) : (
        <Play match={match} view={view} partner={{ name, path }} extras={extras} onLeave={match.leave} />
      )}
      {tab && (
        <Sheet tab={tab} onTab={setTab}>
          {tab === 'chat' && <Chat store={chat} people={people} />}
          {tab === 'data' && (
            <SharedData stores={stores} notes={storeNamed(stores, NOTES_STORE).store} people={people} />
          )}
          {tab === 'backup' && <BackupPanel stores={stores} people={people} clock={clock} />}
        </Sheet>
      )}
      <ReactionBubbles group={group} store={reactions} people={people} />
      <NotSaving group={group} />
    </>
  )
}
