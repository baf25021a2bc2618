import { useEffect, type ReactNode } from 'react'
import { navigate } from 'wouter/use-hash-location'
import { paths } from '../navigation.tsx'
import { useWakeLock } from '../play/page-visibility.ts'
import { records } from '../profile/profile-store.ts'
import type { OpenRoom } from '../rooms/open-room.ts'
import { useEnteredRoom, useRoomView } from '../rooms/use-rooms.ts'
import { NoSession, NotSaving } from '../session/notices.tsx'
import { OneTab } from '../session/one-tab.tsx'
import { useTables, type Tables } from '../session/use-session.ts'
import { Loading, WhenLoaded } from '../ui/page.tsx'
import { Arena } from './arena.tsx'
import { Gathering } from './gathering.tsx'
import { makeScreenRoom } from './screen-code.ts'
import { Talk } from './talk.tsx'
import { leaveFullScreen, Tools } from './tools.tsx'
import { useCode } from './use-code.tsx'
import { useProgramme } from './use-programme.ts'
import arenaStyles from './arena.css?inline'
import frameStyles from './big-screen.css?inline'
import gatheringStyles from './gathering.css?inline'

/** Kept out of the app's one stylesheet, which every phone loads first. They apply only while the screen shows. */
const STYLES = frameStyles + gatheringStyles + arenaStyles

export function NewScreen(): ReactNode {
  useEffect(() => navigate(paths.room(makeScreenRoom(records, Date.now())), { replace: true }), [])
  return <Loading />
}

/** A room on a laptop or television: its code while people join, and the board while their phones play. */
export function BigScreen({ id }: { readonly id: string }): ReactNode {
  return (
    <OneTab lockName={id}>
      <Opening id={id} />
    </OneTab>
  )
}

function Opening({ id }: { readonly id: string }): ReactNode {
  const state = useEnteredRoom(id)
  useEffect(() => leaveFullScreen, [])
  return typeof state === 'string' ? <NoSession state={state} /> : <OpeningTables open={state} />
}

function OpeningTables({ open }: { readonly open: OpenRoom }): ReactNode {
  const tables = useTables(open)
  return typeof tables === 'string' ? <NoSession state={tables} /> : <Show open={open} tables={tables} />
}

function Show({ open, tables }: { readonly open: OpenRoom; readonly tables: Tables }): ReactNode {
  const { room, people } = useRoomView(open)
  const programme = useProgramme(open, tables)
  const { view } = programme
  const [code, answering] = useCode(room, view === null)
  useWakeLock(true)

  const around = (
    <>
      <Talk open={open} />
      <Tools open={open} programme={programme} />
    </>
  )
  return (
    <>
      <style>{STYLES}</style>
      {view ? (
        <WhenLoaded fallback={<Loading />}>
          <Arena view={view} people={people}>
            {around}
          </Arena>
        </WhenLoaded>
      ) : (
        <Gathering code={code} people={people} tables={tables}>
          {around}
        </Gathering>
      )}
      {answering}
      <NotSaving group={open.group} />
    </>
  )
}
