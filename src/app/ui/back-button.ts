import { useEffect, useEffectEvent } from 'react'
import { isJustAfterGesture, onGesture } from './gesture.ts'

/*
 * A page cannot refuse the back button. So while a handler is registered, the history holds one spare entry with the
 * same address, and a press only leaves that entry. The spare is removed when the last handler goes.
 */
const SPARE = 'spare'
/** Some browsers drop a step back that a navigation overtakes, and say nothing. */
const OVERTAKEN_MS = 1000

/** The last one is called when the button is pressed. */
const handlers: (() => void)[] = []
/** The address of the spare, while it is the present entry. A reload keeps it. */
let spareAt = addressIfSpare()
/** Whether the spare was added with no tap or key before it. WebKit's back button skips such an entry. */
let isSkippable = false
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
  if (handlers.length === 0 && spareAt) removeSpare()
  else if (handlers.length > 0 && !spareAt) {
    history.pushState(SPARE, '')
    spareAt = location.href
    isSkippable = !isJustAfterGesture()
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
  const handler = handlers.at(-1)
  // A spare that outlived its dialog, as in a reload, must not swallow this press.
  if (!handler) return history.back()
  handler()
  settleSoon()
})

// It is added again at once. Not under a dialog, where the same tap may close that and go elsewhere.
onGesture(() => {
  const isInDialog = document.querySelector('dialog[open]') !== null
  if (isSkippable && spareAt && !removing && handlers.length > 0 && !isInDialog) removeSpare()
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
    const handler = (): void => answer()
    if (layer === 'dialog') handlers.push(handler)
    else handlers.unshift(handler)
    settle()
    return () => {
      handlers.splice(handlers.indexOf(handler), 1)
      settleSoon()
    }
  }, [layer, wanted])
}
