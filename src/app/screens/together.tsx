import { useEffect, useState, useSyncExternalStore, type ComponentProps, type ReactNode } from 'react'
import { Link } from 'wouter'
import type { InternalGroup } from '../../group/internal.ts'
import { usePeers } from '../../react/hooks.ts'
import { BackupPanel } from '../backup/backup-panel.tsx'
import { Chat, useUnread } from '../chat/chat.tsx'
import { CHAT_STORE } from '../chat/messages.ts'
import { useSessionConfig } from '../network/use-session-config.ts'
import { paths } from '../paths.ts'
import { Play } from '../play/play.tsx'
import { shownName, withPartner, type Partner } from '../profile/profile.ts'
import { profileStore, useProfile } from '../profile/use-profile.ts'
import { REACTIONS_STORE } from '../reactions/reaction.ts'
import { ReactionBubbles, ReactionButton } from '../reactions/reactions.tsx'
import { OneTab } from '../seat/one-tab.tsx'
import { NoSession } from '../session/no-session.tsx'
import { NotSaving } from '../session/not-saving.tsx'
import { storeNamed } from '../session/store-named.ts'
import { PARTNER_STORES, STRANGER_STORES } from '../session/stores.ts'
import { useSession, type Session } from '../session/use-session.ts'
import { NOTES_STORE } from '../shared/notes.ts'
import type { People } from '../shared/people.ts'
import { SharedData } from '../shared/shared-data.tsx'
import { Sheet, SheetButtons, SheetIconButton, type Tab } from '../shared/sheet.tsx'
import { useLink } from '../status/use-link.ts'
import { text } from '../text.ts'
import { useBack } from '../ui/back.ts'
import { useFocusReturn } from '../ui/focus.ts'
import { Page, Problem } from '../ui/page.tsx'
import { Lobby } from './lobby.tsx'

/** One address serves the lobby and the match. The store decides which shows, so both phones move together. */
export function Together({ id }: { readonly id: string }): ReactNode {
  const partner = useProfile().partners.find((known) => known.id === id)
  if (partner)
    return (
      <OneTab seat={id}>
        <Opening partner={partner} />
      </OneTab>
    )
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
            <SharedData stores={stores} notes={storeNamed(stores, NOTES_STORE).store} people={people} />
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
