import { useId, type ReactNode } from 'react'
import { text } from '../text.ts'

interface LeaveDialogProps {
  readonly partnerName: string
  readonly onStay: () => void
  readonly onLeave: () => void
}

export function LeaveDialog({ partnerName, onStay, onLeave }: LeaveDialogProps): ReactNode {
  const titleId = useId()
  return (
    <dialog ref={showModal} className="panel" aria-labelledby={titleId} onClose={onStay}>
      <h2 id={titleId}>{text.play.leaveTitle}</h2>
      <p className="muted">{text.play.leaveWarning(partnerName)}</p>
      <button type="button" className="button primary" onClick={onStay}>
        {text.play.stay}
      </button>
      <button type="button" className="button danger" onClick={onLeave}>
        {text.play.forfeit}
      </button>
    </dialog>
  )
}

function showModal(dialog: HTMLDialogElement | null): void {
  if (dialog && !dialog.open) dialog.showModal()
}
