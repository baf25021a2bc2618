import { useState, type ReactNode } from 'react'
import { Link } from 'wouter'
import { paths } from '../navigation.tsx'
import { records } from '../profile/profile-store.ts'
import type { OpenRoom } from '../rooms/open-room.ts'
import { listOfNames } from '../rooms/people.ts'
import { loadHub } from '../rooms/use-rooms.ts'
import { Choice } from '../ui/choice.tsx'
import { Page } from '../ui/page.tsx'
import { createRoomFor, roomFor } from './authors.ts'
import type { Author, Backup } from './backup-file.ts'
import { FileChooser, useAttempts } from './file-chooser.tsx'
import { restore, type Restored } from './restore.ts'
import { describeRestored, words } from './words.ts'

type Step =
  | { readonly name: 'choose' }
  | { readonly name: 'ask'; readonly backup: Backup; readonly own: Author }
  | { readonly name: 'done'; readonly room: string; readonly restored: Restored; readonly isNew: boolean }

/** Needs no room: a backup goes to its own if this device has it, and otherwise makes one. */
export function Restore(): ReactNode {
  const attempts = useAttempts()
  const [step, setStep] = useState<Step>({ name: 'choose' })

  async function restoreTo(room: string, backup: Backup, isNew: boolean): Promise<void> {
    setStep({ name: 'choose' })
    const restored = await restore(backup, await whenOpen(room), records, new Map())
    setStep({ name: 'done', room, restored, isNew })
  }

  const restoreAs = (own: Author, backup: Backup): Promise<void> =>
    restoreTo(createRoomFor(records, backup, own, Date.now()), backup, true)

  async function consider(backup: Backup | null): Promise<void> {
    if (!backup) return
    const room = roomFor(records, backup)
    if (room) return restoreTo(room.id, backup, false)
    const own = backup.people.find(({ id }) => id === records.profile.get().deviceId)
    if (own || backup.people.length === 1) return restoreAs(own ?? backup.people[0], backup)
    setStep({ name: 'ask', backup, own: backup.people[0] })
  }

  return (
    <Page title={words.screen.title}>
      <section className="stack backup restore">
        {step.name === 'choose' && (
          <>
            <p className="lead">{words.screen.lead}</p>
            <FileChooser attempts={attempts} isPrimary onBackup={consider} />
            <p className="muted">{words.screen.orReconnect}</p>
          </>
        )}
        {step.name === 'ask' && (
          <>
            <output className="lead">{words.screen.found(listOfNames(step.backup.people))}</output>
            <Choice
              testId="backup-author"
              label={words.screen.youAre}
              choices={step.backup.people.map(({ id, name }) => ({ value: id, label: name }))}
              value={step.own.id}
              onChange={(id) =>
                setStep({ ...step, own: step.backup.people.find((each) => each.id === id) ?? step.own })
              }
            />
            <button
              type="button"
              className="button primary"
              autoFocus
              onClick={() => attempts.attempt(() => restoreAs(step.own, step.backup))}
            >
              {words.restoreNow}
            </button>
            <button type="button" className="button" onClick={() => setStep({ name: 'choose' })}>
              {words.cancel}
            </button>
          </>
        )}
        {step.name === 'done' && (
          <>
            <output className="lead">{describeRestored(step.restored)}</output>
            {step.isNew && <p className="muted">{words.screen.inviteBack}</p>}
            <Link className="button primary" href={paths.room(step.room)} replace>
              {words.screen.open}
            </Link>
          </>
        )}
      </section>
    </Page>
  )
}

async function whenOpen(id: string): Promise<OpenRoom> {
  const hub = await loadHub()
  return new Promise((resolve, reject) => {
    const check = (): void => {
      const state = hub.stateOf(id)
      if (state === 'opening') return
      stop()
      if (typeof state === 'string') reject(new Error(`The room is ${state}`))
      else resolve(state)
    }
    const stop = hub.subscribe(check)
    check()
  })
}
