import { useEffect, type RefObject } from 'react'
import { takeFocus } from '../ui/focus.ts'
import './focus.css'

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

    const note = (): void => {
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
    note()
    screen.addEventListener('focusin', note)
    changes.observe(screen, { subtree: true, childList: true, attributeFilter: ['disabled'] })
    return () => {
      screen.removeEventListener('focusin', note)
      changes.disconnect()
    }
  }, [boardRef])
}
