import { useState, type ReactNode } from 'react'
import { records } from '../profile/profile-store.ts'
import type { OpenRoom, RoomView } from '../rooms/open-room.ts'
import { listOfNames, nameOf } from '../rooms/people.ts'
import { useRoomView } from '../rooms/use-rooms.ts'
import { Choice } from '../ui/choice.tsx'
import { guessMatches, needsNoQuestion, newcomersIn, unknownIn, type Matches } from './authors.ts'
import { fileNameAt, MAX_BACKUP_MEGABYTES, writeBackup, type Backup } from './backup-file.ts'
import { FileChooser, useAttempts } from './file-chooser.tsx'
import { restore, takeBackup, type Restored } from './restore.ts'
import { describeRestored, words } from './words.ts'

/** Safari reads the file only once its user has agreed to the download. */
const DOWNLOAD_MS = 60_000

export function BackupPanel({ open }: { readonly open: OpenRoom }): ReactNode {
  const view = useRoomView(open)
  const attempts = useAttempts()
  const [foreign, setForeign] = useState<Backup | null>(null)
  const [restored, setRestored] = useState<Restored | null>(null)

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
      <button
        type="button"
        className="button primary"
        onClick={() => attempts.attempt(async () => download(writeBackup(await takeBackup(open))))}
      >
        {words.save}
      </button>
      <small className="muted">{words.about}</small>
      <FileChooser attempts={attempts} onBackup={consider} />
      {restored && <output>{describeRestored(restored)}</output>}
      <small className="muted">{words.aboutRestore(MAX_BACKUP_MEGABYTES)}</small>
    </div>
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

function download(file: Blob): void {
  const link = document.createElement('a')
  link.href = URL.createObjectURL(file)
  link.download = fileNameAt(new Date())
  link.click()
  setTimeout(() => URL.revokeObjectURL(link.href), DOWNLOAD_MS)
}
