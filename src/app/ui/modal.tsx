import { useId, type ReactNode } from 'react'
import '../styles/overlay.css'
import { useBack } from './back.ts'
import { useFocusReturn } from './focus.ts'

interface ModalProps {
  readonly title: string
  readonly onClose: () => void
  readonly children: ReactNode
}

export function Modal({ title, onClose, children }: ModalProps): ReactNode {
  const titleId = useId()
  useBack('dialog', true, onClose)
  useFocusReturn(true)
  return (
    <dialog ref={showModal} className="panel" aria-labelledby={titleId} onClose={onClose}>
      <h2 id={titleId}>{title}</h2>
      {children}
    </dialog>
  )
}

function showModal(dialog: HTMLDialogElement | null): void {
  if (dialog && !dialog.open) dialog.showModal()
}
