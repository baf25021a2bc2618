import { useSyncExternalStore } from 'react'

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
