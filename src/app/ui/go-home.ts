import { navigate } from 'wouter/use-hash-location'
import { paths } from '../paths.ts'

/** Only the Navigation API can tell, and older browsers lack it. */
function cameFromHome(): boolean {
  if (!('navigation' in window)) return false
  const previous = navigation.entries()[(navigation.currentEntry?.index ?? 0) - 1]
  if (!previous?.url || !previous.sameDocument) return false
  return ['', `#${paths.home}`].includes(new URL(previous.url).hash)
}

/** Leaves no entry behind: neither this screen, nor a second home on which the back button would seem to do nothing. */
export function goHome(): void {
  if (cameFromHome()) history.back()
  else navigate(paths.home, { replace: true })
}
