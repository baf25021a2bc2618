// Input for boards: the players' commands, the keyboard's focus, and which way up the screen is.
import { useEffect, useEffectEvent, useSyncExternalStore, type MouseEvent } from 'react'
import type { Json } from '../../match/game.ts'
import type { BoardProps, Command } from './kit.ts'

/** Gives each command to the `obey` of the latest render. */
export function useCommands(
  onCommand: BoardProps<unknown, Json>['onCommand'],
  obey: (command: Command) => void,
): void {
  const obeyLatest = useEffectEvent(obey)
  useEffect(() => onCommand((command) => obeyLatest(command)), [onCommand])
}

/** For `onMouseDown`. A button that kept the focus after a click would take Space and Enter from the game. */
export function refuseFocus(event: MouseEvent): void {
  event.preventDefault()
}

const PORTRAIT = '(orientation: portrait)'

function subscribe(onChange: () => void): () => void {
  const query = matchMedia(PORTRAIT)
  query.addEventListener('change', onChange)
  return () => query.removeEventListener('change', onChange)
}

/** Whether the window is at least as tall as it is wide, which is also what the play screen's layout goes by. */
export function usePortrait(): boolean {
  return useSyncExternalStore(subscribe, () => matchMedia(PORTRAIT).matches)
}
