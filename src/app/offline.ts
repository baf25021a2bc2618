/// <reference types="vite-plugin-pwa/vanillajs" />
import { registerSW } from 'virtual:pwa-register'
import { isAnySeatHeld } from './seat/claim.ts'

const BUSY_RETRY_MS = 5000

/** Installs the service worker. A new version takes over only on the home screen, never during a match. */
export function keepAvailableOffline(): void {
  const activateUpdate = registerSW({
    onNeedRefresh: () => onceAllIdle(() => void activateUpdate()),
    // Another tab may have activated the update while this one is playing.
    onNeedReload: () => onceAtHome(() => location.reload()),
  })
}

/** Activating deletes the old version's files, which a tab that is playing may still need. */
function onceAllIdle(action: () => void): void {
  onceAtHome(() => {
    void isAnySeatHeld().then((playing) => {
      if (playing || !isAtHome()) setTimeout(onceAllIdle, BUSY_RETRY_MS, action)
      else action()
    })
  })
}

function isAtHome(): boolean {
  return ['', '#', '#/'].includes(location.hash)
}

function onceAtHome(action: () => void): void {
  if (isAtHome()) action()
  else addEventListener('hashchange', () => onceAtHome(action), { once: true })
}
