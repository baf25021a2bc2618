/// <reference types="vite-plugin-pwa/vanillajs" />
import { registerSW } from 'virtual:pwa-register'

/** Installs the service worker. A new version takes over only on the home screen, never during a match. */
export function keepAvailableOffline(): void {
  const activateUpdate = registerSW({
    onNeedRefresh: () => onceAtHome(() => void activateUpdate()),
    // Another tab may have activated the update while this one is playing.
    onNeedReload: () => onceAtHome(() => location.reload()),
  })
}

function onceAtHome(action: () => void): void {
  if (['', '#', '#/'].includes(location.hash)) action()
  else addEventListener('hashchange', () => onceAtHome(action), { once: true })
}
