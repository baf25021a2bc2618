import { useEffect, type RefObject } from 'react'

/** A ref for what should have the focus when it appears. Someone who is typing in a dialog keeps it. */
export function takeFocus(element: HTMLElement | null): void {
  if (!document.activeElement?.closest('dialog')) element?.focus({ preventScroll: true })
}

function isUsable(element: HTMLElement): boolean {
  return element.isConnected && !element.matches(':disabled')
}

/**
 * Starts the focus on the board. Buttons come and go during a match, and when the focused one does, the focus returns
 * to where it last was on the board and not to the top of the page.
 */
export function useKeptFocus(boardRef: RefObject<HTMLElement | null>): void {
  useEffect(() => {
    const board = boardRef.current
    const screen = board?.closest('main')
    if (!board || !screen) return undefined
    let focused = board
    let onBoard = board

    const trackFocus = (): void => {
      const { activeElement } = document
      if (!(activeElement instanceof HTMLElement) || !screen.contains(activeElement)) return
      focused = activeElement
      if (board.contains(focused)) onBoard = focused
    }
    const changes = new MutationObserver(() => {
      const stranded = [document.body, focused].some((element) => element === document.activeElement)
      if (stranded && !isUsable(focused)) takeFocus(isUsable(onBoard) ? onBoard : board)
    })

    if (document.activeElement === document.body) takeFocus(board)
    trackFocus()
    screen.addEventListener('focusin', trackFocus)
    changes.observe(screen, { subtree: true, childList: true, attributeFilter: ['disabled'] })
    return () => {
      screen.removeEventListener('focusin', trackFocus)
      changes.disconnect()
    }
  }, [boardRef])
}
