import type { ReactNode } from 'react'
import { Modal } from '../ui/modal.tsx'
import { words } from './words.ts'

interface RestartDialogProps {
  readonly onClose: () => void
  readonly onPlayOn: () => void
  readonly onRestart: () => void
}

/** The key for a restart lies beside those for play, so on one device it asks first. */
export function RestartDialog({ onClose, onPlayOn, onRestart }: RestartDialogProps): ReactNode {
  return (
    <Modal title={words.restartTitle} onClose={onClose}>
      <p className="muted">{words.restartWarning}</p>
      <button type="button" className="button primary" onClick={onPlayOn}>
        {words.refuse}
      </button>
      <button type="button" className="button danger" onClick={onRestart}>
        {words.restart}
      </button>
    </Modal>
  )
}
