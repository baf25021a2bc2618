import { useEffect, useState, useSyncExternalStore, type ComponentProps, type ReactNode } from 'react'
import { Link } from 'wouter'
import type { InternalGroup } from '../../group/internal.ts'
import { usePeers } from '../../react/hooks.ts'
import { BackupPanel } from '../backup/backup-panel.tsx'
import { Chat, useUnread } from '../chat/chat.tsx'
import { ReactionBubbles, ReactionButton } from '../chat/reactions.tsx'
import { useSessionConfig } from '../config/use-config.ts'
import { useLink } from '../link-status/link-status.tsx'
import { paths } from '../navigation.tsx'
import { StoreInspector } from '../notes/store-inspector.tsx'
import { words as inviteWords } from '../pairing/invite/words.ts'
import { Play } from '../play/play.tsx'
import { shownName, withPartner, type Partner } from '../profile/profile.ts'
import { profileStore, useProfile } from '../profile/profile-store.ts'
import { NoSession, NotSaving } from '../session/notices.tsx'
import { OneTab } from '../session/one-tab.tsx'
import {
  CHAT_STORE,
  NOTES_STORE,
  PARTNER_STORES,
  REACTIONS_STORE,
  storeNamed,
  STRANGER_STORES,
  type People,
} from '../session/shared-stores.ts'
import { useSession, type Session } from '../session/use-session.ts'
import { useBack } from '../ui/back-button.ts'
import { useFocusReturn } from '../ui/modal.tsx'
import { Page, Problem } from '../ui/page.tsx'
import { Lobby } from './lobby.tsx'
import { Sheet, SheetButtons, SheetIconButton, type Tab } from './sheet.tsx'
import { words } from './words.ts'

/** One address serves the lobby and the match. The store decides which shows, so both phones move together. */
export function Together({ id }: { readonly id: string }): ReactNode {
  const partner = useProfile().partners.find((known) => known.id === id)
  if (partner)
    return (
      <OneTab lockName={id}>
        <Opening partner={partner} />
      </OneTab>
    )
  return (
    <Page title={inviteWords.title}>
      <Problem title={words.lobby.strangerTitle} advice={words.lobby.strangerAdvice}>
        <Link className="button primary" href={paths.invite} replace>
          {inviteWords.join.inviteInstead}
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
    deviceName: partner.ownName,
    relayOnly: partner.stranger,
    config: useSessionConfig(),
    storeNames: partner.stranger ? STRANGER_STORES : PARTNER_STORES,
  })
  if (typeof session === 'string') return <NoSession state={session} />
  const Screen = partner.stranger ? LobbyOrMatch : WithSheet
  return <Screen session={session} partner={partner} />
}

interface PairProps {
  readonly session: Session
  readonly partner: Partner
}

function usePeople(group: InternalGroup, partner: Partner): People {
  const { name } = useProfile()
  return {
    own: { id: group.deviceId, name: partner.ownName ?? name },
    partner: { id: partner.id, name: shownName(partner) },
  }
}

/** Adds what only a remembered partner gets: chat, shared data and backups. */
function WithSheet({ session, partner }: PairProps): ReactNode {
  const { group } = session
  const people = usePeople(group, partner)
  const stores = group.sharedStores()
  const chat = storeNamed(stores, CHAT_STORE).store
  const [tab, setTab] = useState<Tab | null>(null)
  const unread = useUnread(chat, partner.id, tab === 'chat')
  useRemembered(group, partner.id)
  useBack('dialog', tab !== null, () => setTab(null))
  useFocusReturn(tab !== null)

  return (
    <>
      <LobbyOrMatch session={session} partner={partner} sheet={{ unread, onTab: setTab }} />
      {tab && (
        <Sheet tab={tab} onTab={setTab}>
          {tab === 'chat' && <Chat store={chat} people={people} />}
          {tab === 'data' && (
            <StoreInspector stores={stores} notes={storeNamed(stores, NOTES_STORE).store} people={people} />
          )}
          {tab === 'backup' && <BackupPanel stores={stores} people={people} />}
        </Sheet>
      )}
    </>
  )
}

function LobbyOrMatch({
  session,
  partner,
  sheet,
}: PairProps & { readonly sheet?: ComponentProps<typeof SheetButtons> }): ReactNode {
  const { group, match } = session
  const view = useSyncExternalStore(match.subscribe, match.view)
  const link = useLink(group, partner)
  const people = usePeople(group, partner)
  const ownName = people.own.name
  const reactions = storeNamed(group.sharedStores(), REACTIONS_STORE).store

  const inLobby = !view || view.left[view.seat]
  const SheetOpener = inLobby ? SheetButtons : SheetIconButton
  const extras = (
    <>
      {sheet && <SheetOpener {...sheet} />}
      <ReactionButton store={reactions} people={people} />
    </>
  )
  return (
    <>
      {inLobby ? (
        <Lobby match={match} ownName={ownName} partner={link} extras={extras} />
      ) : (
        <Play
          match={match}
          // This app sends a stranger no photo, and shows none that an altered one sends.
          view={link.stranger && view.attachment ? { ...view, attachment: null } : view}
          ownName={ownName}
          partner={link}
          extras={extras}
          onLeave={match.leave}
        />
      )}
      <ReactionBubbles group={group} store={reactions} people={people} />
      <NotSaving group={group} />
    </>
  )
}

/** Makes the partner the most recent one, under their present name. */
function useRemembered(group: InternalGroup, id: string): void {
  const theirName = usePeers(group).find((peer) => peer.id === id)?.name
  useEffect(() => {
    profileStore.update((profile) => {
      const known = profile.partners.find((partner) => partner.id === id)
      return known ? withPartner(profile, { ...known, name: theirName || known.name }) : profile
    })
  }, [id, theirName])
}
