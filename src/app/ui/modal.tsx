import { useEffect, useId, type ReactNode } from 'react'
import { useBack } from './back-button.ts'
import './modal.css'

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

let opener: HTMLElement | undefined
addEventListener('focusin', ({ target }) => {
  if (target instanceof HTMLElement && !target.closest('dialog')) opener = target
})

/** A browser gives the focus back when a dialog closes, but not when it is taken out of the page. */
export function useFocusReturn(open: boolean): void {
  useEffect(() => {
    if (!open) return undefined
    return () => {
      if (document.activeElement === document.body) opener?.focus({ preventScroll: true })
    }
  }, [open])
}
