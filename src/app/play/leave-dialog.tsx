import type { ReactNode } from 'react'
import { text } from '../text.ts'
import { Modal } from '../ui/modal.tsx'

interface LeaveDialogProps {
  readonly partnerName: string
  readonly onStay: () => void
  readonly onLeave: () => void
}

export function LeaveDialog({ partnerName, onStay, onLeave }: LeaveDialogProps): ReactNode {
  return (
    <Modal title={text.play.leaveTitle} onClose={onStay}>
      <p className="muted">{text.play.leaveWarning(partnerName)}</p>
      <button type="button" className="button primary" onClick={onStay}>
        {text.play.stay}
      </button>
      <button type="button" className="button danger" onClick={onLeave}>
        {text.play.forfeit}
      </button>
    </Modal>
  )
}
