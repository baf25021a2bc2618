import type { MouseEvent } from 'react'

/** For `onMouseDown`. A button that kept the focus after a click would take Space and Enter from the game. */
export function refuseFocus(event: MouseEvent): void {
  event.preventDefault()
}
