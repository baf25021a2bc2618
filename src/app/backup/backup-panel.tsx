import { useState, type ReactNode } from 'react'
import { sentences } from '../../i18n/language.ts'
import { records } from '../profile/profile-store.ts'
import type { OpenRoom, RoomView } from '../rooms/open-room.ts'
import { listOfNames, nameOf } from '../rooms/people.ts'
import { useRoomView } from '../rooms/use-rooms.ts'
import { Choice } from '../ui/choice.tsx'
import { guessMatches, needsNoQuestion, newcomersIn, unknownIn, type Matches } from './authors.ts'
import { fileNameAt, MAX_BACKUP_MEGABYTES, writeBackup, type Backup } from './backup-file.ts'
import { FileChooser, useAttempts, type Attempts } from './file-chooser.tsx'
import { restore, takeBackup, type Restored } from './restore.ts'
import { describeRestored, words } from './words.ts'

/** Safari reads the file only once its user has agreed to the download. */
const DOWNLOAD_MS = 60_000

export function BackupPanel({ open }: { readonly open: OpenRoom }): ReactNode {
  const view = useRoomView(open)
  const attempts = useAttempts()
  const [foreign, setForeign] = useState<Backup | null>(null)
  const [saved, setSaved] = useState<File | null>(null)
  const [restored, setRestored] = useState<Restored | null>(null)

  async function save(): Promise<void> {
    const file = new File([writeBackup(await takeBackup(open))], fileNameAt(new Date()), {
      type: 'application/json',
    })
    download(file)
    setSaved(file)
  }

  async function apply(backup: Backup, matches: Matches): Promise<void> {
    setForeign(null)
    setRestored(await restore(backup, open, records, matches))
  }

  async function consider(backup: Backup | null): Promise<void> {
    setRestored(null)
    if (backup && needsNoQuestion(open.view().room, backup)) await apply(backup, new Map())
    else setForeign(backup)
  }

  if (foreign)
    return (
      <ForeignBackup
        view={view}
        backup={foreign}
        onAgree={(matches) => attempts.attempt(() => apply(foreign, matches))}
        onCancel={() => setForeign(null)}
      />
    )
  return (
    <div className="sheet-scroll stack backup">
      <h2 className="caption">{words.title}</h2>
      <button type="button" className="button primary" onClick={() => attempts.attempt(save)}>
        {words.save}
      </button>
      <small className="muted">{words.about}</small>
      {saved && <IfNotSaved file={saved} attempts={attempts} />}
      <FileChooser attempts={attempts} onBackup={consider} />
      {restored && <output>{describeRestored(restored)}</output>}
      <small className="muted">{words.aboutRestore(MAX_BACKUP_MEGABYTES)}</small>
    </div>
  )
}

/** Browsers inside chat apps ignore a download, and a page cannot tell that they have. */
function IfNotSaved({ file, attempts }: { readonly file: File; readonly attempts: Attempts }): ReactNode {
  // Chromium shares text files, but none that is named as JSON.
  const data = { files: [new File([file], `${file.name}.txt`, { type: 'text/plain' })] }
  if (!('canShare' in navigator && navigator.canShare(data)))
    return <small className="notice">{sentences(words.noFile, words.saveElsewhere)}</small>

  async function share(): Promise<void> {
    await navigator.share(data).catch((error: Error) => {
      if (error.name !== 'AbortError') throw error
    })
  }
  return (
    <>
      <small className="notice">{words.noFile}</small>
      <button type="button" className="button" onClick={() => attempts.busy || attempts.attempt(share)}>
        {words.share}
      </button>
    </>
  )
}

interface ForeignBackupProps {
  readonly view: RoomView
  readonly backup: Backup
  readonly onAgree: (matches: Matches) => void
  readonly onCancel: () => void
}

function ForeignBackup({ view: { room, people }, backup, onAgree, onCancel }: ForeignBackupProps): ReactNode {
  const [matches, setMatches] = useState(() => guessMatches(room, backup))
  const newcomers = newcomersIn(room, backup).map(({ id }) => ({ value: id, label: nameOf(id, people) }))
  const unknown = newcomers.length > 0 ? unknownIn(room, backup) : []

  function match(id: string, person: string): void {
    const others = [...matches].filter(([each]) => each !== id)
    setMatches(new Map(person ? [...others, [id, person]] : others))
  }

  return (
    <div className="sheet-scroll stack backup">
      <h2 className="caption">{words.title}</h2>
      <p className="notice" role="alert">
        {words.foreign(listOfNames(backup.people), listOfNames(people.others))}
      </p>
      {unknown.length > 0 && <p>{words.whoIsWho}</p>}
      {unknown.map(({ id, name }) => (
        <Choice
          key={id}
          testId="backup-author"
          label={words.isNow(name)}
          choices={[...newcomers, { value: '', label: words.notHere }]}
          value={matches.get(id) ?? ''}
          onChange={(person) => match(id, person)}
        />
      ))}
      <button type="button" className="button primary" onClick={() => onAgree(matches)}>
        {people.others.length > 0 ? words.restoreAndShare : words.restoreNow}
      </button>
      <button type="button" className="button" autoFocus onClick={onCancel}>
        {words.cancel}
      </button>
    </div>
  )
}

function download(file: File): void {
  const link = document.createElement('a')
  link.href = URL.createObjectURL(file)
  link.download = file.name
  link.click()
  setTimeout(() => URL.revokeObjectURL(link.href), DOWNLOAD_MS)
}
