/// <reference types="vite-plugin-pwa/vanillajs" />
import { registerSW } from 'virtual:pwa-register'
import { isAnyLockHeld } from './session/tab-lock.ts'

const BUSY_RETRY_MS = 5000
const QUIET_MS = 2000

/** Installs the service worker. A new version takes over only on the home screen, never during a match. */
export function registerServiceWorker(): void {
  const activateUpdate = registerSW({
    onNeedRefresh: () => onceAllIdle(() => void activateUpdate()),
    // Another tab may have activated the update while this one is playing.
    onNeedReload: () => onceAtHome(() => location.reload()),
  })
}

/** Activating deletes the old version's files, which a tab that is playing may still need. */
function onceAllIdle(action: () => void): void {
  onceAtHome(() => {
    void staysIdle().then((idle) => {
      if (idle) action()
      else setTimeout(onceAllIdle, BUSY_RETRY_MS, action)
    })
  })
}

/**
 * A tab that has just come home is fetching that screen's files. In Chromium a request that meets the old worker as
 * it stops starts it again, and the update then comes late, perhaps in the next match.
 */
async function staysIdle(): Promise<boolean> {
  if (!(await isIdle())) return false
  await new Promise((resolve) => setTimeout(resolve, QUIET_MS))
  return isIdle()
}

async function isIdle(): Promise<boolean> {
  return !(await isAnyLockHeld()) && isAtHome()
}

function isAtHome(): boolean {
  return ['', '#', '#/'].includes(location.hash)
}

function onceAtHome(action: () => void): void {
  if (isAtHome()) action()
  else addEventListener('hashchange', () => onceAtHome(action), { once: true })
}
