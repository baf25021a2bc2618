import type { ReactNode } from 'react'
import { goHome } from '../navigation.tsx'
import { Modal } from '../ui/modal.tsx'
import { words } from './words.ts'

interface LeaveDialogProps {
  readonly partnerName: string
  readonly onStay: () => void
  /** Absent with a stranger, whom nobody meets twice. */
  readonly onSetAside: (() => void) | undefined
  readonly onForfeit: () => void
}

/** The others play on meanwhile, and nobody wins by it. */
export function LeavePartyDialog({
  onStay,
  onSetAside,
  onForfeit,
}: Omit<LeaveDialogProps, 'partnerName'>): ReactNode {
  return (
    <Modal title={words.leaveTitle} onClose={onStay}>
      <p className="muted">{words.leaveParty.choice}</p>
      <button type="button" className="button primary" onClick={onStay}>
        {words.stay}
      </button>
      <button type="button" className="button" onClick={onSetAside ?? goHome}>
        {words.leaveParty.stepOut}
      </button>
      <button type="button" className="button danger" onClick={onForfeit}>
        {words.leaveParty.forGood}
      </button>
    </Modal>
  )
}

export function LeaveDialog({ partnerName, onStay, onSetAside, onForfeit }: LeaveDialogProps): ReactNode {
  return (
    <Modal title={words.leaveTitle} onClose={onStay}>
      <p className="muted">{(onSetAside ? words.leaveChoice : words.leaveWarning)(partnerName)}</p>
      <button type="button" className="button primary" onClick={onStay}>
        {words.stay}
      </button>
      {onSetAside && (
        <>
          <button type="button" className="button" onClick={goHome}>
            {words.asideToHome}
          </button>
          <button type="button" className="button" onClick={onSetAside}>
            {words.asideToLobby}
          </button>
        </>
      )}
      <button type="button" className="button danger" onClick={onForfeit}>
        {words.forfeit}
      </button>
    </Modal>
  )
}
