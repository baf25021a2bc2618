import { useState, type ReactNode } from 'react'
import { Link, Redirect } from 'wouter'
import { BackupPanel } from '../backup/backup-panel.tsx'
import { Chat } from '../chat/chat.tsx'
import { ReactionBubbles, ReactionButton } from '../chat/reactions.tsx'
import { Company } from '../members/company.tsx'
import { Members } from '../members/members.tsx'
import { paths } from '../navigation.tsx'
import { Notes } from '../notes/notes.tsx'
import { StoreInspector } from '../notes/store-inspector.tsx'
import { words as inviteWords } from '../pairing/invite/words.ts'
import type { OpenRoom, RoomStores } from '../rooms/open-room.ts'
import { STRANGER_MARK } from '../rooms/room.ts'
import { useEnteredRoom, useRooms, useRoomView } from '../rooms/use-rooms.ts'
import { NoSession, NotSaving } from '../session/notices.tsx'
import { OneTab } from '../session/one-tab.tsx'
import { useBack } from '../ui/back-button.ts'
import { useFocusReturn } from '../ui/modal.tsx'
import { Page, Problem } from '../ui/page.tsx'
import { RoomTable } from './room-table.tsx'
import { MoreTabs, Sheet, SheetButtons, type Tab } from './sheet.tsx'
import { words } from './words.ts'

/** One address serves the lobby and the match. The store decides which shows, so both phones move together. */
export function Together({ id }: { readonly id: string }): ReactNode {
  const room = useRooms().find((known) => known.id === id)
  const [wasThere] = useState(room !== undefined)
  if (room && !room.leaving)
    return (
      <OneTab lockName={id}>
        <Opening id={id} />
      </OneTab>
    )
  if (wasThere || id.startsWith(STRANGER_MARK)) return <Redirect to={paths.home} replace />
  return (
    <Page title={inviteWords.title}>
      <Problem title={words.lobby.strangerTitle} advice={words.lobby.strangerAdvice}>
        <Link className="button primary" href={paths.newInvite} replace>
          {inviteWords.join.inviteInstead}
        </Link>
      </Problem>
    </Page>
  )
}

function Opening({ id }: { readonly id: string }): ReactNode {
  const state = useEnteredRoom(id)
  if (typeof state === 'string') return <NoSession state={state} />
  return <RoomScreen open={state} />
}

function RoomScreen({ open }: { readonly open: OpenRoom }): ReactNode {
  const { group, stores } = open
  const { unread } = useRoomView(open)
  const [tab, setTab] = useState<Tab | null>(null)
  useBack('dialog', tab !== null, () => setTab(null))
  useFocusReturn(tab !== null)

  const extras = (place: 'lobby' | 'match'): ReactNode => (
    <>
      {stores && <SheetButtons place={place} tab={tab} unread={unread > 0} onTab={setTab} />}
      <ReactionButton open={open} />
    </>
  )
  return (
    <>
      <RoomTable
        open={open}
        company={<Company open={open} />}
        extras={extras}
        covered={tab !== null}
        onUncover={() => setTab(null)}
      />
      {stores && tab && (
        <Sheet tab={tab} unread={unread > 0} onTab={setTab}>
          <SheetPage open={open} stores={stores} tab={tab} onTab={setTab} />
        </Sheet>
      )}
      <ReactionBubbles open={open} />
      <NotSaving group={group} />
    </>
  )
}

interface SheetPageProps {
  readonly open: OpenRoom
  readonly stores: RoomStores
  readonly tab: Tab
  readonly onTab: (tab: Tab) => void
}

function SheetPage({ open, stores, tab, onTab }: SheetPageProps): ReactNode {
  switch (tab) {
    case 'chat':
      return <Chat open={open} store={stores.chat.store} />
    case 'notes':
      return <Notes open={open} store={stores.notes.store} />
    case 'people':
      return (
        <Members open={open}>
          <MoreTabs onTab={onTab} />
        </Members>
      )
    case 'backup':
      return <BackupPanel open={open} />
    case 'inspector':
      return <StoreInspector open={open} />
  }
}
