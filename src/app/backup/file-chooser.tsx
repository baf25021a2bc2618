import { useRef, useState, type ReactNode } from 'react'
import { BackupError, readBackup, type Backup } from './backup-file.ts'
import { words } from './words.ts'
import './backup.css'

/** One step of saving or restoring at a time, and what went wrong with the last. */
export interface Attempts {
  readonly busy: boolean
  readonly problem: string | null
  readonly attempt: (step: () => Promise<void>) => void
}

export function useAttempts(): Attempts {
  const [state, setState] = useState<Omit<Attempts, 'attempt'>>({ busy: false, problem: null })
  function attempt(step: () => Promise<void>): void {
    setState({ busy: true, problem: null })
    step().then(
      () => setState({ busy: false, problem: null }),
      (error: unknown) => {
        if (!(error instanceof BackupError)) console.warn('Tandem could not finish with a backup.', error)
        setState({
          busy: false,
          problem: error instanceof BackupError ? words.failed(error.message) : words.unfinished,
        })
      },
    )
  }
  return { ...state, attempt }
}

interface FileChooserProps {
  readonly attempts: Attempts
  readonly isPrimary?: boolean
  /** Called with null as soon as a file is chosen, and then with its contents if they are sound. */
  readonly onBackup: (backup: Backup | null) => Promise<void>
}

export function FileChooser({
  attempts: { busy, problem, attempt },
  isPrimary,
  onBackup,
}: FileChooserProps): ReactNode {
  const picker = useRef<HTMLInputElement>(null)
  return (
    <>
      <button
        type="button"
        className={isPrimary ? 'button primary' : 'button'}
        aria-busy={busy}
        onClick={() => busy || picker.current?.click()}
      >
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
          if (file) attempt(() => onBackup(null).then(() => readBackup(file).then(onBackup)))
        }}
      />
      {problem && (
        <p className="notice" role="alert">
          {problem}
        </p>
      )}
    </>
  )
}
