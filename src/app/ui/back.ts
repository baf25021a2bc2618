import { useEffect, useEffectEvent } from 'react'

/*
 * A page cannot refuse the back button. So while anything here wants it, the history holds one spare entry with the
 * same address, which the button uses up. The spare is taken out again when nothing wants it.
 */
const SPARE = 'spare'
/** Some browsers drop a step back that a navigation overtakes, and say nothing. */
const OVERTAKEN_MS = 1000

/** The last has the button. */
const claims: (() => void)[] = []
/** The address of the spare, while it is the present entry. A reload keeps it. */
let spareAt = addressIfSpare()
let removing = false
/** Where the app went from the spare, which the entry under it must then show. */
let movedTo: string | null = null

function addressIfSpare(): string | null {
  return history.state === SPARE ? location.href : null
}

function removeSpare(): void {
  removing = true
  history.back()
}

function settle(): void {
  if (removing) return
  if (claims.length === 0 && spareAt) removeSpare()
  else if (claims.length > 0 && !spareAt) {
    history.pushState(SPARE, '')
    spareAt = location.href
  }
}

/** Later, so that one dialog can follow another with no trip through the history. */
function settleSoon(): void {
  setTimeout(settle)
}

function finishRemoving(): void {
  if (movedTo) history.replaceState(null, '', movedTo)
  removing = false
  movedTo = null
  spareAt = addressIfSpare()
  settleSoon()
}

addEventListener('popstate', () => {
  if (removing) return finishRemoving()
  const usedUp = spareAt === location.href
  spareAt = addressIfSpare()
  if (!usedUp || spareAt) return
  const claim = claims.at(-1)
  // A spare that outlived its dialog, as in a reload, must not cost a press.
  if (!claim) return history.back()
  claim()
  settleSoon()
})

// The router announces its own navigations with an event that it makes itself.
addEventListener('hashchange', ({ isTrusted }) => {
  if (isTrusted || !spareAt) return
  movedTo = location.href
  if (removing) setTimeout(() => movedTo && finishRemoving(), OVERTAKEN_MS)
  else removeSpare()
})

/** Calls `onBack` in place of going back, while `wanted`. A dialog comes before the screen under it. */
export function useBack(layer: 'dialog' | 'screen', wanted: boolean, onBack: () => void): void {
  const answer = useEffectEvent(onBack)
  useEffect(() => {
    if (!wanted) return undefined
    const claim = (): void => answer()
    if (layer === 'dialog') claims.push(claim)
    else claims.unshift(claim)
    settle()
    return () => {
      claims.splice(claims.indexOf(claim), 1)
      settleSoon()
    }
  }, [layer, wanted])
}
