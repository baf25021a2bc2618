import { useEffect } from 'react'

/** A ref for what should have the focus when it appears. Someone who is typing in a dialog keeps it. */
export function takeFocus(element: HTMLElement | null): void {
  if (!document.activeElement?.closest('dialog')) element?.focus({ preventScroll: true })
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
