import { useRef, useState, type ReactNode } from 'react'
import type { OpenRoom } from '../rooms/open-room.ts'
import { BackupError, MAX_BACKUP_MEGABYTES, readBackup, writeBackup, type Backup } from './backup-file.ts'
import { isOfPairing, restore, takeBackup, type BackupTarget } from './restore.ts'
import { words } from './words.ts'

/** Safari reads the file only once its user has agreed to the download. */
const DOWNLOAD_MS = 60_000

type Outcome = { readonly restored: number } | { readonly problem: string } | { readonly foreign: Backup }

export function BackupPanel({ open: room }: { readonly open: OpenRoom }): ReactNode {
  const { own, others } = room.view().people
  const target: BackupTarget = {
    stores: room.group.sharedStores(),
    people: { own, partner: others[0] ?? own },
  }
  const picker = useRef<HTMLInputElement>(null)
  const [outcome, setOutcome] = useState<Outcome>()

  function attempt(action: () => Promise<Outcome | undefined>): void {
    setOutcome(undefined)
    void action().then(setOutcome, (error: unknown) => {
      if (!(error instanceof BackupError)) throw error
      setOutcome({ problem: error.message })
    })
  }

  const apply = async (backup: Backup): Promise<Outcome> => ({ restored: await restore(backup, target) })

  async function open(file: File): Promise<Outcome> {
    const backup = await readBackup(file)
    return isOfPairing(backup, target.people) ? apply(backup) : { foreign: backup }
  }

  async function save(): Promise<undefined> {
    download(writeBackup(takeBackup(target)))
  }

  return (
    <div className="sheet-scroll stack backup">
      <button type="button" className="button primary" onClick={() => attempt(save)}>
        {words.save}
      </button>
      <small className="muted">{words.about}</small>
      <button type="button" className="button" onClick={() => picker.current?.click()}>
        {words.restore}
      </button>
      <input
        ref={picker}
        type="file"
        hidden
        onChange={({ target: input }) => {
          const file = input.files?.[0]
          // So that choosing the same file again counts as a change.
          input.value = ''
          if (file) attempt(() => open(file))
        }}
      />
      {!outcome ? (
        <small className="muted">{words.aboutRestore(MAX_BACKUP_MEGABYTES)}</small>
      ) : 'restored' in outcome ? (
        <output>{words.restored(outcome.restored)}</output>
      ) : 'problem' in outcome ? (
        <p className="notice" role="alert">
          {words.failed(outcome.problem)}
        </p>
      ) : (
        <>
          <p className="notice" role="alert">
            {words.foreign(
              outcome.foreign.devices.map(({ name }) => name),
              target.people.partner.name,
            )}
          </p>
          <button type="button" className="button" onClick={() => attempt(() => apply(outcome.foreign))}>
            {words.restoreAnyway}
          </button>
        </>
      )}
    </div>
  )
}

function download(file: Blob): void {
  const link = document.createElement('a')
  link.href = URL.createObjectURL(file)
  link.download = `tandem-backup-${new Date().toISOString().slice(0, 10)}.json`
  link.click()
  setTimeout(() => URL.revokeObjectURL(link.href), DOWNLOAD_MS)
}
